import { describe, expect, it } from "vitest";
import { broken } from "./breaks.js";

const file = (namespace: string, ...lines: string[]) =>
  `namespace ${namespace};\n${lines.join("\n")}\n`;

describe("in C#", () => {
  it("finds types, members, calls, extensions and namespaces", async () => {
    const before = {
      "Shop/Shop.csproj": "<Project />\n",
      "Shop/GlobalUsings.cs": "global using Shop.Orders;\n",
      "Shop/Orders/Models.cs": file(
        "Shop.Orders",
        "public record Line(string Sku, int Count);",
        "public class Coupon { }",
        "public class CachedAttribute : Attribute { }",
        "public class Ledger { }",
        "public class Cart : Entity {",
        "  public List<Line> Lines { get; }",
        "  public string Note { get; set; }",
        "  public void AddLine(Line line, bool merge = false) { }",
        "}",
      ),
      "Shop/Setup.cs": file(
        "Microsoft.Extensions.DependencyInjection",
        "public static class Setup { public static void AddShopServices(this IServiceCollection all) { } }",
      ),
      "Shop/Old/Tool.cs": file("Shop.Old", "public class Tool { }"),
      "Shop/Web/Page.cs": `using Shop.Old;\n${file(
        "Shop.Web",
        "[Cached] class Page(Cart cart) {",
        "  Coupon coupon;",
        "  void Run(WebApplicationBuilder builder) {",
        '    cart.AddLine(new Line("a", 1),',
        "      merge: true);",
        "    cart.Lines.Where(line => line.Sku != null);",
        '    var other = new Cart { Note = "b" };',
        "    builder.Services.AddShopServices();",
        "    Ledger ledger = new();",
        "  }",
        "}",
      )}`,
    };
    const after = {
      "Shop/Orders/Models.cs": file(
        "Shop.Orders",
        "public record Line(string Code, int Count);",
        "public class Ledger(int year) { }",
        "public class Cart : Entity {",
        "  public List<Line> Lines { get; }",
        "  public void AddLine(Line line, bool combine = false) { }",
        "}",
      ),
      "Shop/Setup.cs": before["Shop/Setup.cs"].replace("all)", "all, string key)"),
      "Shop/Old/Tool.cs": null,
    };
    expect((await broken(before, after)).toSorted()).toMatchInlineSnapshot(`
      [
        "Shop/Web/Page.cs:1 The namespace \`Shop.Old\` is no longer there",
        "Shop/Web/Page.cs:10 This call no longer fits \`Setup.AddShopServices\`",
        "Shop/Web/Page.cs:11 This call no longer fits \`Ledger\`",
        "Shop/Web/Page.cs:3 \`CachedAttribute\` is no longer there",
        "Shop/Web/Page.cs:4 \`Coupon\` is no longer there",
        "Shop/Web/Page.cs:6 This call no longer fits \`Cart.AddLine\`",
        "Shop/Web/Page.cs:8 \`Line.Sku\` is no longer there",
        "Shop/Web/Page.cs:9 \`Cart.Note\` is no longer there",
      ]
    `);
  });

  it("says nothing where the name lives on, or may", async () => {
    const before = {
      "Shop.csproj": "<Project />\n",
      "GlobalUsings.cs": "global using Shop.Orders;\n",
      "Orders/Cart.cs": file(
        "Shop.Orders",
        "public partial class Cart : Entity {",
        "  public int Total() => 1;",
        "  public void AddLine(int a) { }",
        "  public void AddLine(int a, int b) { }",
        "  public bool IsEmpty() => true;",
        "  public override void Validate() { }",
        "  public void AddTags(string a, string b) { }",
        "  public Uri Uri { get; }",
        "  void Open(Uri other) { }",
        "}",
      ),
      "Orders/Parts.cs": file("Shop.Orders", "public partial class Cart { }"),
      "Orders/Helpers.cs": file(
        "Shop.Orders",
        "public static class Helpers { public static void AddLine(this Cart cart, int a, int b) { } }",
      ),
      "Orders/Coupon.cs": "namespace Shop.Orders\n{\n  public class Coupon { }\n}\n",
      "Orders/Money.cs": file("Shop.Orders", "public class Money { }"),
      "Orders/Polyfills.cs": file(
        "Shop.Orders",
        "static class Polyfills { public static T DistinctBy<T>(this T all, int key) => all; }",
      ),
      "Testing.cs": "public class Testing { }\n",
      "Model.cs": file("Shop", "partial class Model { public string Caption { get; set; } }"),
      "Page.cs": file(
        "Shop",
        "using static Testing;",
        "class Page {",
        "  void Run(Cart cart, Coupon coupon, Money money, Model model, Outside rows) {",
        '    cart.Total(); cart.AddLine(1, 2); cart.IsEmpty(); cart.Validate(); cart.AddTags("a", "b");',
        "    rows.DistinctBy(model.Caption);",
        "  }",
        "}",
      ),
    };
    const after = {
      "GlobalUsings.cs": "global using Shop.Orders;\nglobal using Shop.Prices;\n",
      "Orders/Cart.cs": file(
        "Shop.Orders",
        "public partial class Cart : Entity {",
        "  public void AddLine(int a) { }",
        "  public void AddTags(params string[] tags) { }",
        "  void Open(Uri other) { }",
        "}",
        "public static class Carts { public static bool IsEmpty(this Cart cart) => true; }",
      ),
      "Orders/Parts.cs": file(
        "Shop.Orders",
        "public partial class Cart { public int Total() => 1; }",
      ),
      "Orders/Coupon.cs": file("Shop.Orders", "public class Coupon { }"),
      "Orders/Money.cs": file("Shop.Prices", "public class Money { }"),
      "Orders/Polyfills.cs": null,
      "Testing.cs": file("Shop", "public class Testing { }"),
      "Model.cs": file("Shop", "partial class Model { [ObservableProperty] string caption; }"),
    };
    expect(await broken(before, after)).toEqual([]);
  });
});
