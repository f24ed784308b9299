import { expect, it } from "vitest";
import { reviewMarked } from "./marked.js";

it("finds what new Python and TypeScript code gets wrong, and spares what may be there", async () => {
  const before = {
    ".gitignore": "local.py\n/web/made/\n",
    "shop/__init__.py": "",
    "shop/fast.pyx": "",
    "shop/lazy.py": "def __getattr__(name): ...\n",
    "shop/cart.py": `from django.db import models
def total_price(items, tax=0): ...
class Cart:
    def add(self, item): ...
class Big(Cart):
    def split(self): ...
class Order(models.Model):
    pass
def tag(cart):
    cart.label = 1
`,
    "shop/old.py": "from shop import cart\ncart.injected\n",
    "web/tax.ts":
      "const hidden = 1;\nexport function tax(a: number) {}\nexport interface Rate { size: number }\n",
    "web/routes.ts": "export default [1];\n",
    "tools/json/__init__.py": "",
    "web/globals.d.ts": "declare function trackEvent(): void;\n",
    "web/Card.tsx": "export default function Card() {}\n",
    "web/page.ts": 'import Card from "./Card";\nimport { ref } from "vue";\nCard();\nref();\n',
  };
  const { found, expected, findings } = await reviewMarked(before, {
    "shop/new.py": `from __future__ import annotations
import redis.asyncio
from shop import cart, fast, local, lazy
from shop.carts import Cart as Other # BROKEN
from .cart import Cart, Order, total_price, get_total # BROKEN
try:
    from shop.extra import more
except ImportError:
    pass
class Report:
    LIMIT = 1
    def size(self, limit=LIMIT): ...
    def run(self, one: Cart, order: Order):
        cart.total_prices([]) # BROKEN
        total_price([], vat=1) # BROKEN
        one.remove() # BROKEN
        order.cancel() # BROKEN
        self.sizes() # BROKEN
        size() # BROKEN
        json.dumps(get_total()) # BROKEN
        one.split(), one.label, order.lines.all(), order.save(), lazy.any, cart.injected
        with open("a") as (a, b):
            total_price(a, tax=b)
class LogMixin:
    def run(self):
        self.log()
`,
    "tools/run.py": "from json import dumps\n",
    "web/new.ts": `import { tax, type Rate } from "./tax";
import { hidden } from "./tax"; // BROKEN
import { a } from "./taxes"; // BROKEN
import { b } from "./made/client";
import type { c } from "./$types";
import { d } from "lib";
import routes from "./routes";
tax(1, 2); // BROKEN
formatPrice(); // BROKEN
export const e = (rate: Rate) => rate.width; // BROKEN
export const f = (rate: Promise<Rate>) => rate.then(trackEvent, chrome, matchMedia);
`,
    "web/page.ts": "Card(); // BROKEN\nref(); // BROKEN\nexport {};\n",
  });
  expect(found).toEqual(expected);
  const told = findings.map(({ title, recommendation }) => `${title}. ${recommendation}`);
  expect(told).toEqual(
    expect.arrayContaining([
      "The module `shop.carts` does not exist. Did you mean shop/cart.py?",
      "`total_prices` does not exist in shop/cart.py. Did you mean `total_price`?",
      "This call does not fit `total_price`. Call it as `def total_price(items, tax=0)`.",
      "`hidden` is not exported. Export it, or import it the way it is exported.",
      "`ref` is no longer imported. Restore the import.",
    ]),
  );
});

it("does so in Go, Java, PHP and Rust", async () => {
  const before = {
    "go.mod": "module shop\n",
    "cart/cart.go":
      "package cart\ntype Cart struct{ Size int }\nfunc New(a int) *Cart { return nil }\n",
    "cart/log.go": 'package cart\nimport "fmt"\nvar a = fmt.Sprint()\n',
    "api/.gitignore": "*.pb.go\n",
    "api/api.go": "package api\n",
    "com/shop/cart/Cart.java":
      "package com.shop.cart;\npublic class Cart {\n  public void add(int a) {}\n}\n",
    "com/shop/Old.java":
      "package com.shop;\nimport java.util.List;\nclass Old { List<String> all; }\n",
    "shop.proto": "message Receipt {}\n",
    "app/Models/Cart.php":
      "<?php\nnamespace App\\Models;\nclass Cart {\n  function add($a) {}\n}\n",
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/cart.rs": "pub fn round(a: u8) {}\n",
    "src/lib.rs": "mod cart;\nuse std::collections::HashMap;\nfn a(all: HashMap<u8, u8>) {}\n",
  };
  const { found, expected } = await reviewMarked(before, {
    "cart/log.go": "package cart\nvar a = fmt.Sprint() // BROKEN\n",
    "main.go": `package main
import (
\t"example.com/go-other-name"
\t"shop/api"
\t"shop/cart"
\t"shop/carts" // BROKEN
)
func main() {
\tc := cart.New(1, 2) // BROKEN
\tc.Clear() // BROKEN
\tcart.Make() // BROKEN
\thelper(cart.Cart{Size: len(other.All)}, api.Made) // BROKEN
\t_ = cart.Cart{Width: 1} // BROKEN
\t_ = new(c)
}
`,
    "com/shop/Old.java": "package com.shop;\nclass Old { List<String> all; } // BROKEN\n",
    "com/shop/App.java": `package com.shop;
import com.shop.cart.Cart;
import com.shop.cart.Basket; // BROKEN
import com.shop.cart.QCart;
import com.shop.cart.Receipt;
class App {
  void run(Cart cart) throws IllegalStateException {
    cart.add(); // BROKEN
    cart.clear(); // BROKEN
    report(); // BROKEN
    java.util.Objects.hash(cart.toString());
  }
}
`,
    "app/Http/Page.php": `<?php
namespace App\\Http;
use App\\Models\\Cart;
use App\\Models\\Basket; // BROKEN
function run(Cart $cart, Basket $basket) {
  $cart->add(); // BROKEN
  $cart->clear(); // BROKEN
  throw new Exception(); // BROKEN
  return strlen($cart->made . PHP_EOL . Cart::class);
}
`,
    "src/lib.rs": `mod cart;
mod tax; // BROKEN
use crate::cart::floor; // BROKEN
use crate::carts::ceil; // BROKEN
fn a(all: HashMap<u8, u8>) {} // BROKEN
fn b() -> Option<u8> {
    cart::round(1, 2); // BROKEN
    serde_json::from_str("")
}
`,
  });
  expect(found).toEqual(expected);
});

it("follows a use through files that are too large to parse whole, with any line ends", async () => {
  const filler = (name: string) =>
    Array.from({ length: 300 }, (_, at) => `def ${name}${at}(a):\n    return a + ${at}\n`).join("");
  const steps = "    print(1)\n".repeat(40);
  const user = (added: string) =>
    `from conf import settings\n${filler("u")}def run(size):\n    count = 1\n${steps}${added}${steps}`;
  const before = {
    "base.py": `${filler("b")}class Base:\n    def load(self, a): ...\n`,
    "conf.py":
      `from base import Base\n${filler("c")}class Conf(Base):\n    HOST = 1\nsettings = Conf()\n`.replaceAll(
        "\n",
        "\r\n",
      ),
    "user.py": user(""),
  };
  const { found, expected } = await reviewMarked(before, {
    "user.py": user(`    u7(settings.HOST + count + size)
    settings.PORT # BROKEN
    settings.load() # BROKEN
    u8(1, 2) # BROKEN
    print(counts) # BROKEN
`),
  });
  expect(found).toEqual(expected);
});

it("gets past a call whose quote is never closed, before many backslashes", async () => {
  const start = "def run(a): ...\n";
  const { found, expected } = await reviewMarked(
    { "a.py": start },
    { "a.py": `${start}run(1 # it's ${"\\".repeat(99)}.\n)\nrun() # BROKEN\n` },
  );
  expect(found).toEqual(expected);
  expect(found).toHaveLength(1);
});

const PADDING = Array.from({ length: 400 }, (_, n) => `def step_${n}(x):\n    return x\n`).join("");

/** Each file is given once, with `«old¦new»` for what changes. */
const EDITS = {
  "the arguments of a call that spans lines": {
    "tax.py": "def total(items, tax=0): ...\n",
    "a.py": "from tax import total\ntotal( # BROKEN\n    1,\n«¦    vat=1,\n»)\n",
    "b.py": "from tax import total\ntotal( # BROKEN\n«    1,\n¦»    tax=1,\n)\n",
    "c.py": "from tax import total\ntotal(\n    1,\n«¦    tax=1,\n»)\n",
    "d.ts": "function add(a: number) {}\nadd( // BROKEN\n  1,\n«¦  2,\n»);\n",
  },
  "a member that the file names in a comment, or on another class": {
    "a.py": `class A:
    def log(self):
        self.log()
class B:
    def run(self):
        «pass¦self.log() # BROKEN»
`,
    "b.ts": `class Order { id = 1 }
export function run(o: Order) {
  «// TODO: o.refund()¦o.refund(); // BROKEN»
}
`,
  },
  "a name that a large file has in a docstring": {
    "a.py": `def a():\n    """Return a Decimal."""\n${PADDING}def b(x):\n    return «x¦Decimal(x) # BROKEN»\n`,
  },
  "a member, whatever else the file says of its receiver": {
    "a.py": `class Order:
    pass
# The same as order of payment.
def run(order: Order):
    «pass¦order.cancel() # BROKEN»
`,
    "b.ts": `class O { id = 1 }
export function other(o: any) {}
export function run(o: O) {
  «¦o.cancel(); // BROKEN»
}
`,
    "S.java": "class S {\n  void run(String[] args) {\n    «¦S.nope(args[0]); // BROKEN»\n  }\n}\n",
  },
  "a module whose name only ends in `version`": {
    "shop/__init__.py": "",
    "shop/a.py": "«¦from shop.conversion import a # BROKEN\nfrom shop._version import b»\n",
  },
  "no quoted member, global of a dependency or type parameter": {
    "package.json": '{ "devDependencies": { "@types/jquery": "3" } }',
    "a.ts": `export interface Pet { 'id': number }
enum Color { 'red' = 1 }
export interface Headers { a: string«¦; "Content-Type": string» }
export const headers: Headers = { a: ""«¦, "Content-Type": ""» };
export class Base {
  static describe() {
    «¦return this.name;»
  }
}
export function run(p: Pet) {
  «¦jQuery(p.id, Color.red); resizeTo(1, 1);»
}
`,
    "b.py": "«¦type Pair[T] = tuple[T, T]»\n",
  },
  "no fault in a dependency's subpath, or in a Nuxt layer's alias": {
    "package.json": '{ "dependencies": { "firebase": "10", "nuxt": "4" } }',
    "jsconfig.json": '{ "compilerOptions": { "baseUrl": "." } }',
    "firebase/config.js": "",
    "a.js": '«¦import "firebase/firestore";\nimport "./gone"; // BROKEN»\n',
    "layers/shop/nuxt.config.ts": "",
    "layers/shop/app/price.ts": "",
    "layers/shop/app/a.ts": '«¦import "~/price";»\n',
  },
  "no fault in what Vue supplies to a template": {
    "fmt.ts": "export function formatDate() {}\n",
    "main.ts":
      'import { formatDate } from "./fmt";\nexport const set = (app) => { app.config.globalProperties.formatDate = formatDate; };\n',
    "A.vue":
      '<script setup lang="ts">\n</script>\n<template><p>«¦{{ formatDate() }}»</p></template>\n',
    "B.vue": `<script>
import { mapState, mapGetters } from "vuex";
export default {
  «data¦asyncData»() { return { posts: [] }; },
  computed: { «user() {}¦...mapState({ a: (s) => s.a, user: "user" })» },
};
</script>
<template><p>{{ posts }} {{ user }}</p></template>
`,
  },
  "no fault in Svelte's rest of the props, inner snippets or untyped props": {
    "Rest.svelte":
      "<script>\nlet {\n  a,\n  ...rest // For the element.\n} = $props();\n</script>\n",
    "Card.svelte": "<script>\nlet { children } = $props();\n</script>\n",
    "Old.svelte": "<script>\nexport let a;\n«¦export let b;\n»</script>\n",
    "A.svelte": `<script>
import Rest from "./Rest.svelte";
import Card from "./Card.svelte";
import Old from "./Old.svelte";
</script>
<Old a="1" />
«¦<Rest id="b" />
<Card>{#if true}{#snippet inner()}x{/snippet}{@render inner()}{/if}</Card>»
`,
  },
  "a Ruby method that is gone, but not one that a macro now makes": {
    "db/schema.rb":
      'create_table "invoices" do |t|\n  t.integer "total"\nend\ncreate_table "orders" do |t|\n  t.integer "net"\nend\n',
    "app/models/application_record.rb": "class ApplicationRecord < ActiveRecord::Base\nend\n",
    "app/models/order.rb": `class Order < ApplicationRecord
  # Limits the scope of the search.
«  def total; end
  def net; end
  def paid?; end
  def open?; end
  def authenticate; end
¦  has_secure_password
  enum :payment, %i[
    due
    paid
  ]
  enum :status, {
    shut: 0, # The first.
    open: 1
  }
»  private def run
    scope = [net, paid?, open?, authenticate]
    puts total # BROKEN
«¦    Order.last(3).sum(0.0) { |each| each.sum }
»  end
  def sum; end
end
`,
  },
  "a mistake on a C# type in a file of another name, but no fault in overloads, tasks or ranges": {
    "Models.cs": "namespace Shop;\npublic class Order {\n  public void Pay(int a) {}\n}\n",
    "IRepo.cs": `namespace Shop;
public interface IRepo {
  void Save(Order o);
  Task<Order> LoadAsync();
  «Task¦void» Stop();
}
`,
    "More.cs":
      "namespace Shop;\npublic static class More {\n  public static void Save(this IRepo r, Order o, bool flush) {}\n}\n",
    "Use.cs": `namespace Shop;
public class Use {
  public async Task Run(IRepo repo, Order o, Order[] all) {
    await repo.Stop(); // BROKEN
«¦    o.Pay(); // BROKEN
    repo.Save(o, true);
    var status = repo.LoadAsync().Status;
    var loaded = await repo.LoadAsync();
    var name = loaded.Nmae; // BROKEN
    var size = all[..2].Length;
»  }
}
`,
  },
  "a mistake on a Kotlin type in a file of another name, but no fault in standard members": {
    "Models.kt": `package shop

class Order(val name: String) {
    companion object Factory {
        fun make() = Order("")
    }
}
`,
    "Ext.kt": "package shop\n\nfun Order(a: Int, b: Int): Order = TODO()\n",
    "Use.kt": `package shop

class Use {
    private lateinit var last: Order
    fun run(o: Order) {
«¦        o.nmae // BROKEN
        if (this::last.isInitialized) o.runCatching { name }
        Order.Factory.make()
        Order(1, 2)
»    }
}
`,
  },
  "a PHP class in capitals that is no longer imported": {
    "A.php":
      "<?php\nnamespace App;\n«use Lib\\DB;\n¦»class A {\n  function f() {\n    DB::table(PHP_EOL); // BROKEN\n  }\n}\n",
  },
  "no test of a result that was pending before, and no guarded key": {
    "a.ts": `export «¦async »function load(u: string) { return fetch(u); }
export «¦async »function isOn() { return «¦await »check(); }
export function read(u: string)«¦: Promise<Response>» { return load(u); }
function check() { return true; }
export function run() {
  const p = load("a");
  if (p) return p;
  const q = read("a");
  if (q) return q;
  if (isOn()) return 1; // BROKEN
}
`,
    "stats.py": 'def stats():\n    return {"a": 1«, "count": 2¦»}\n',
    "a.py": 'from stats import stats\nd = stats()\nn = d["count"] if "count" in d else 0\n',
    "b.py": 'from stats import stats\ntry:\n    stats()["count"]\nexcept KeyError:\n    pass\n',
    "c.py": 'from stats import stats\nstats()["count"] # BROKEN\n',
  },
};

it.each(Object.keys(EDITS))("finds %s", async (name) => {
  const side = (group) =>
    Object.fromEntries(
      Object.entries(EDITS[name]).map(([path, text]) => [
        path,
        text.replace(/«(.*?)¦(.*?)»/gs, group),
      ]),
    );
  const { found, expected } = await reviewMarked(side("$1"), side("$2"));
  expect(found).toEqual(expected);
});
