import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { expect, it } from "vitest";
import { reviewMarked } from "./marked.js";

/** Both versions of each file: a line that starts with `-` or `+` is in one alone. */
function sides(files: Record<string, string>) {
  const side = (dropped: string) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [
        path,
        text.replace(new RegExp(`^\\${dropped}.*\\n`, "gm"), "").replace(/^[-+]/gm, ""),
      ]),
    );
  return [side("+"), side("-")] as const;
}

it("weighs what an outside base, or an open type, may supply", async () => {
  const { found, expected } = await reviewMarked(
    ...sides({
      "shop.py": `from django.db import models
from pydantic_settings import BaseSettings
from lib import View, Other
class Order(models.Model):
    ordering = ["total"]
-    def total(self): ...
-    def save(self): ...
-    def owner_id(self): ...
+    owner = models.ForeignKey("User")
-    def lines(self): ...
class Line(models.Model):
+    order = models.ForeignKey(Order, related_name="lines")
    pass
class Settings(BaseSettings):
-    HOST: str
    PORT: int
class Page(View):
-    def crumbs(self): return [1, 2]
+    def trail(self): return [1, 2]
-    def banner(self): ...
-    def prepare(self): return super().prepare()
-    def get_queryset(self): ...
-class Moved(View):
+class Moved(Other):
-    def footer(self): ...
    pass
class Proxy:
    def __getattr__(self, name): ...
-    def size(self): return 1
-    def weight(self): return self.inner.weight()
`,
      "use.py": `from shop import Order, Settings, Page, Moved, Proxy
Order().total() # BROKEN
Order().save(), Order().owner_id, Order().lines
Settings().HOST # BROKEN
Page().crumbs() # BROKEN
Page().banner() # LEFTOVER
Page().prepare(), Page().get_queryset(), Moved().footer()
Proxy().size() # LEFTOVER
Proxy().weight()
`,
      "a/Pet.java": `package a;
import java.io.Serializable;
import lombok.Data;
@Data
public class Pet implements Serializable {
  private String name;
-  public String getName() { return name; }
-  public int getAge() { return 1; }
}
`,
      "a/Job.java": `package a;
public class Job extends lib.Task {
-  @Override
-  public void prepare() {}
-  public void retry() {}
}
`,
      "a/Use.java": `package a;
class Use {
  void run(Pet pet, Job job) {
    pet.getName(); job.prepare();
    pet.getAge(); // BROKEN
    job.retry(); // BROKEN
  }
}
`,
      "Shop/Logs.php": "<?php\nnamespace Shop;\ntrait Logs {}\n",
      "Shop/Cart.php": `<?php
namespace Shop;
class Cart implements \\JsonSerializable {
  use Logs;
-  public $count = 0;
-  public function clear() {}
}
`,
      "use.php": `<?php
function run(\\Shop\\Cart $basket) {
  $basket->clear(); // BROKEN
  return $basket->count; // LEFTOVER
}
`,
      "view.ts": `import { Base, OnInit, Attributes } from "lib";
export class Panel implements OnInit {
-  refresh() {}
}
export class Tab extends Base {
-  override activate() {}
}
export interface Props extends Attributes {
-  tone: string;
}
`,
      "use.ts": `import { Panel, Tab, Props } from "./view";
new Panel().refresh(); // BROKEN
export const f = (tab: Tab, base: Props) => [tab.activate(), base.tone];
`,
    }),
  );
  expect(found).toEqual(expected);
});

it("follows a Go module only where it is not pinned to a release", async () => {
  const project = (name: string, requires: string, mark: string) => ({
    [`${name}/lib/go.mod`]: `module ${name}.com/lib\n`,
    [`${name}/lib/lib.go`]: "package lib\n-func Round() {}\n",
    [`${name}/app/go.mod`]: `module ${name}.com/app\nrequire (\n\t${name}.com/lib v1.0.0 // a\n)\n${requires}`,
    [`${name}/app/main.go`]: `package main\nimport "${name}.com/lib"\nvar a = lib.Round // ${mark}\n`,
  });
  const { found, expected } = await reviewMarked(
    ...sides({
      ...project("pinned", "", "fine"),
      ...project("replaced", "replace replaced.com/lib v1.0.0 => ../lib\n", "BROKEN"),
      ...project("used", "", "BROKEN"),
      "used/go.work": "use (\r\n\t./app\r\n\t./lib\r\n)\r\n",
    }),
  );
  expect(found).toEqual(expected);
});

it.each([
  ["", 1],
  ["...read(url),", 0],
])("doubts a field that a returned object loses for %j", async (replacement, findings) => {
  const options = (last) =>
    `export function resolve(url) {\n  return {\n    ...base(),\n    ${last}\n  };\n}\n`;
  const { root } = createRepo({
    "options.ts": options("host: url.host,"),
    "use.ts":
      'import { resolve } from "./options";\nconst settings = resolve("");\nsettings.host;\n',
  }).write({ "options.ts": options(replacement) });
  const graph = await openChangeGraph(await captureChange(root));
  await graph.close();
  expect(graph.findings.filter(({ file }) => file === "use.ts")).toHaveLength(findings);
});

it("takes a top-level Python module for lost, unless something else may supply it", async () => {
  const modules = [
    "util.py",
    "billing/__init__.py",
    "billing/tax.py",
    "yaml.py",
    "enum.py",
    "moved.py",
  ];
  const { found, expected } = await reviewMarked(
    {
      ...Object.fromEntries(modules.map((path) => [path, `NAME = "${path}"\n`])),
      "requirements.txt": "PyYAML==6.0\n",
      "main.py": `import util # BROKEN
from billing.tax import NAME # BROKEN
import yaml
import enum
import moved
`,
    },
    {
      ...Object.fromEntries(modules.map((path) => [path, null])),
      "lib/moved.py": 'NAME = "moved.py"\n',
    },
  );
  expect(found).toEqual(expected);
});
