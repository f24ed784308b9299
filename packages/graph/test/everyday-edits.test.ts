import { expect, it } from "vitest";
import { reviewMarked } from "./marked.js";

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
