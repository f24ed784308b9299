import { describe, expect, it } from "vitest";
import { broken } from "./breaks.js";

describe("in Java", () => {
  const cart = (body: string, head = "public class Cart") => `package shop;\n${head} {\n${body}}\n`;
  const before = {
    "shop/Cart.java": cart("  public void add(int a) {}\n  public void clear() {}\n"),
    "shop/Tax.java": "package shop;\npublic class Tax {}\n",
    "app/App.java":
      "package app;\nimport shop.Cart;\nimport shop.Tax;\nclass App {\n  void run(Cart cart) {\n    cart.add(1);\n    cart.clear();\n  }\n}\n",
  };
  const ADD = "  public void add(int a, int b) {}\n";

  it("finds classes, methods and calls", async () => {
    expect(await broken(before, { "shop/Cart.java": cart(ADD), "shop/Tax.java": null })).toEqual([
      "app/App.java:3 `Tax` is no longer there",
      "app/App.java:6 This call no longer fits `Cart.add`",
      "app/App.java:7 `Cart.clear` is no longer there",
    ]);
  });

  it.each([
    ["an unknown base", { "shop/Cart.java": cart(ADD, "public class Cart extends ArrayList") }],
    [
      "a base in the project",
      {
        "shop/Cart.java": cart(ADD, "public class Cart extends Base"),
        "shop/Base.java": before["shop/Cart.java"].replace("Cart", "Base"),
      },
    ],
  ])("says nothing of what %s may supply", async (_, after) => {
    expect(await broken(before, after)).toEqual([]);
  });
});

describe("in Rust", () => {
  const before = {
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/cart.rs":
      "pub struct Cart {\n    pub size: u8,\n}\nimpl Cart {\n    pub fn empty_out(&self) {}\n}\npub fn tax() {}\npub fn round(a: u8) {}\n",
    "src/lib.rs":
      "mod cart;\nuse crate::cart::{tax, Cart};\nfn run(c: Cart) {\n    cart::round(1);\n    c.empty_out();\n    c.size;\n}\n",
  };

  it("finds items, members and calls", async () => {
    const after = { "src/cart.rs": "pub struct Cart {}\npub fn round(a: u8, b: u8) {}\n" };
    expect(await broken(before, after)).toEqual([
      "src/lib.rs:2 `tax` is no longer there",
      "src/lib.rs:4 This call no longer fits `round`",
      "src/lib.rs:5 `Cart.empty_out` is no longer there",
      "src/lib.rs:6 `Cart.size` is no longer there",
    ]);
  });

  it("says nothing of a method that a trait may supply", async () => {
    const text = before["src/cart.rs"].replace(/impl Cart.*?\n}/s, "impl lib::Empty for Cart {}");
    expect(await broken(before, { "src/cart.rs": text })).toEqual([]);
  });

  it("says nothing of what a macro or `Deref` may supply", async () => {
    const text =
      "pub struct Cart {}\nimpl Deref for Cart {}\nmake!(tax);\n#[inject]\npub fn round(a: u8, b: u8) {}\n";
    expect(await broken(before, { "src/cart.rs": text })).toEqual([]);
  });
});

describe("in PHP", () => {
  const cart = (body: string) => `<?php\nnamespace Shop;\nclass Cart {\n${body}}\n`;
  const before = {
    "src/Cart.php": cart("  public function add($a) {}\n  public function clear() {}\n"),
    "src/Tax.php": "<?php\nnamespace Shop;\nclass Tax {}\n",
    "app.php":
      "<?php\nuse Shop\\Cart;\nuse Shop\\Tax;\nfunction run(Cart $cart, Tax $tax) {\n  $cart->add(1);\n  $cart->clear();\n}\n",
  };

  it("finds classes, methods and calls", async () => {
    const after = {
      "src/Cart.php": cart("  public function add($a, $b) {}\n"),
      "src/Tax.php": null,
    };
    expect(await broken(before, after)).toEqual([
      "app.php:3 `Tax` is no longer there",
      "app.php:5 This call no longer fits `Cart.add`",
      "app.php:6 `Cart.clear` is no longer there",
    ]);
  });

  it.each([
    ["`__call`", "  public function __call($name, $all) {}\n"],
    ["a trait", "  use \\Lib\\Clears;\n"],
    ["another spelling", "  public function CLEAR() {}\n"],
  ])("allows spare arguments, and a method from %s", async (_, body) => {
    const after = { "src/Cart.php": cart(`${body}  public function add() {}\n`) };
    expect(await broken(before, after)).toEqual([]);
  });
});
