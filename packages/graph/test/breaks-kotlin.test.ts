import { describe, expect, it } from "vitest";
import { broken } from "./breaks.js";

const file = (name: string, ...lines: string[]) => `package ${name}\n${lines.join("\n")}\n`;

describe("in Kotlin", () => {
  it("finds functions, properties and calls, from Java and into it", async () => {
    const before = {
      "shop/Models.kt": file(
        "shop",
        "data class Line(val sku: String, val count: Int = 1)",
        "class Cart(val lines: List<Line>) {",
        "  companion object { fun empty() = Cart(listOf()) }",
        "}",
        "fun Cart.weight() = 1",
        "fun checkout(cart: Cart, onDone: () -> Unit) {}",
        "fun refund() {}",
      ),
      "shop/Ledger.java":
        "package shop;\npublic class Ledger {\n  public int getBalance() { return 0; }\n}\n",
      "shop/Report.java":
        "package shop;\nclass Report {\n  void run(Line line) {\n    line.getSku();\n    ModelsKt.refund();\n  }\n}\n",
      "old/Tool.kt": file("shop.old", "class Tool"),
      "app/Main.kt": file(
        "shop.app",
        "import shop.*",
        "import shop.old.*",
        "import shop.weight",
        "fun main(cart: Cart, ledger: Ledger) {",
        '  Line(sku = "a")',
        "  cart.lines.map { it.sku }",
        "  Cart.empty()",
        "  checkout(cart) { }",
        "  ledger.balance",
        "}",
      ),
    };
    const after = {
      "shop/Models.kt": file(
        "shop",
        "data class Line(val code: String, val count: Int = 1)",
        "class Cart(val lines: List<Line>)",
        "fun checkout(cart: Cart, card: String, onDone: () -> Unit) {}",
      ),
      "shop/Ledger.java": "package shop;\npublic class Ledger {\n}\n",
      "old/Tool.kt": null,
    };
    expect((await broken(before, after)).toSorted()).toMatchInlineSnapshot(`
      [
        "app/Main.kt:10 \`Ledger.getBalance\` is no longer there",
        "app/Main.kt:3 The package \`shop.old\` is no longer there",
        "app/Main.kt:4 \`weight\` is no longer there",
        "app/Main.kt:6 This call no longer fits \`Line\`",
        "app/Main.kt:7 \`Line.sku\` is no longer there",
        "app/Main.kt:8 \`Cart.empty\` is no longer there",
        "app/Main.kt:9 This call no longer fits \`checkout\`",
        "shop/Report.java:4 \`Line.sku\` is no longer there",
        "shop/Report.java:5 \`refund\` is no longer there",
      ]
    `);
  });

  it("says nothing where the name lives on, or may", async () => {
    const before = {
      "shop/Money.java":
        "package shop;\npublic class Money {\n  public Money(int cents) {}\n  public int getCents() { return 0; }\n}\n",
      "shop/Texts.java": "package shop;\npublic class Texts {\n  public static void trim() {}\n}\n",
      "shop/Report.java":
        "package shop;\nclass Report {\n  void run() { new Money(1).getCents(); Texts.trim(); }\n}\n",
      "shop/Models.kt": file(
        "shop",
        "object Route",
        "class Coupon(val code: String)",
        "class Cart(private val list: List<Int>) : Sized {",
        "  fun isFull() = true",
        "  fun add(a: Int) {}",
        "}",
        "fun checkout(cart: Cart, onDone: () -> Unit) {}",
        "fun round(a: Int) {}",
        "fun round(a: Int, b: Int) {}",
      ),
      "shop/Screen.kt": file(
        "shop",
        "class Screen(view: ListView) {",
        "  val adapter = 1",
        "  init { view.apply { adapter = null } }",
        "}",
      ),
      "shop/Main.kt": file(
        "shop",
        "fun main(cart: Cart) {",
        '  Route; Coupon("a"); Money(1).cents; round(1, 2)',
        "  cart.isFull(); cart.add(1)",
        "  checkout(cart) { }",
        "}",
      ),
    };
    const after = {
      "shop/Money.java": null,
      "shop/Texts.java": null,
      "shop/Strings.kt": `@file:JvmName("Texts")\n${file("shop", "fun trim() {}", "fun round(a: Int, b: Int) {}")}`,
      "shop/Models.kt": file(
        "shop",
        "@Serializable internal object Route",
        "class Money(val cents: Int)",
        "class Coupon(val code: String, val days: Int)",
        "fun Coupon(code: String) = Coupon(code, 1)",
        "class Cart(private val list: List<Int>) : Sized by list {",
        "  fun add(a: Int) {}",
        "}",
        "fun Cart.isFull() = true",
        "fun checkout(cart: Cart, tip: Int = 0, onDone: () -> Unit) {}",
        "fun round(a: Int) {}",
      ),
      "shop/Screen.kt": before["shop/Screen.kt"].replace("  val adapter = 1\n", ""),
    };
    expect(await broken(before, after)).toEqual([]);
  });
});
