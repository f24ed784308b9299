import { createRepo } from "@codelens/testing";
import { expect, it } from "vitest";
import { found, indexOf } from "./indexed.js";

/** A line that ends in `USE` and its match, if it has one, is expected. No other line is. */
async function expectUses(files, symbol) {
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, row) => {
      const [marked, match = ""] = / USE( \w+)?$/.exec(line) ?? [];
      return marked ? `${path}:${row + 1}${match}` : [];
    }),
  );
  const { uses } = await indexOf(createRepo(files).root).impact({ symbol, withUses: true });
  const given = uses.map(({ path, line, match }) => `${path}:${line}${match ? ` ${match}` : ""}`);
  expect(given.toSorted()).toEqual(expected.sort());
  return uses;
}

it("finds a Django method's uses through a library's result, in templates and in mocks", async () => {
  const uses = await expectUses(
    {
      "app/models.py": `from django.db import models
class Job(models.Model):
    def pause(self): ...
    def stop(self):
        self.pause()  # USE
class Timer:
    def pause(self): ...`,
      "app/views.py": `import signal
from django.shortcuts import get_object_or_404
from app.models import Job, Timer
def view(request, timer, context):
    # Here we pause it.
    found = get_object_or_404(Job)
    found.pause()  # USE likely
    context["job"].pause()  # USE likely
    Timer().pause()
    timer.pause()
    signal.pause()
    pause = request.pause
    return {"pause": "pause"}`,
      "app/templates/job.html": `<a class="pause">pause</a>{# job.pause #}
{{ job.pause }} USE template
{{ timer.pause }}`,
      "app/a_tests/test_job.py": `@patch("app.models.Job.pause")  # USE string
@patch("app.models.Timer.pause")
def test_it(): ...`,
      "app/migrations/0001_first.py": "def run(job):\n    job.pause()",
      "README.md": "Call `job.pause()`.",
    },
    "Job.pause",
  );
  expect(uses[0]).toMatchObject({ symbol: "Job.stop", code: "self.pause()  # USE" });
  expect(uses.map(({ isTest }) => isTest)).toEqual([false, false, false, false, true]);
});

it("follows a Go interface, and leaves out a library's method and a field", async () => {
  await expectUses(
    {
      "go.mod": "module shop",
      "store.go": `package shop
import "os"
type Store struct{}
type Closer interface{ Close() }
type Door struct{ Close bool }
func (s *Store) Close() {}
func run(s *Store, c Closer, f *os.File, d Door) {
	s.Close() // USE
	c.Close() // USE likely
	f.Close()
	_ = d.Close
}`,
    },
    "Store.Close",
  );
});

it("finds a PHP method in routes, Blade and a facade", async () => {
  await expectUses(
    {
      "app/ThemeService.php": "<?php\nclass ThemeService { function show() {} }",
      "app/Page.php": "<?php\nclass Page { function show() {} }",
      "app/Theme.php": "<?php\nclass Theme extends Facade {}",
      "routes/web.php": `<?php
Route::get('/a', [ThemeService::class, 'show']); // USE string
Route::get('/show', [Page::class, 'show']);
Theme::show(); // USE likely
$show = 1;`,
      "views/a.blade.php": "{{ $theme->show() }} USE template\n{{ $page->show() }}",
    },
    "ThemeService.show",
  );
});

it("finds a Ruby method as a symbol, and tells it from another model's column", async () => {
  await expectUses(
    {
      "app/order.rb": "class Order\n  def paid_up?; end\nend",
      "app/invoice.rb": "class Invoice < Record\n  def late? = !paid_up?\nend",
      "app/report.rb": `orders.all?(&:paid_up?) # USE string
orders.first.paid_up
invoice.paid_up?
options = { :paid_up? => 1 }`,
      "app/views/a.html.erb": "<%= @order.paid_up? %> USE template",
    },
    "Order.paid_up?",
  );
});

it("gives the uses of each candidate, the overrides, and no secret", async () => {
  const { root } = createRepo({
    "a.ts": "export class A {\n  save(key) {}\n}\nexport class B extends A {\n  save() {}\n}\n",
    "use.ts": 'import { A, B } from "./a";\r\nnew A().save("hunter2");\r\nnew B().save();\r\n',
  });
  const index = indexOf(root, undefined, { redact: (text) => text.replace("hunter2", "[gone]") });
  expect(await index.impact({ symbol: "save", withUses: true })).toMatchObject({
    candidates: [{ symbol: "A.save" }, { symbol: "B.save" }],
    uses: [
      { code: 'new A().save("[gone]");', causedBy: [0] },
      { code: "new B().save();", causedBy: [1] },
    ],
  });
  const { overrides } = await index.impact({ symbol: "A.save", withUses: true });
  expect(overrides).toMatchObject([{ symbol: "B.save" }]);
});

it("ranks code before migrations and prose, unless the query asks for them", async () => {
  const index = indexOf(
    createRepo({
      "app/models.py": "class Job:\n    def run(self):\n        return self.manual_resume\n",
      "app/migrations/0002_manual_resume.py": 'add_field("manual_resume")\n',
      "docs/manual-resume.md": "# Manual resume\n",
    }).root,
  );
  expect((await found(index, "resume"))[0]).toBe("app/models.py");
  expect((await found(index, "resume migration"))[0]).toMatch(/^app\/migrations/);
  expect((await found(index, "resume docs"))[0]).toMatch(/^docs/);
});
