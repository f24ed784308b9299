import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { beforeAll, describe, expect, test } from "vitest";

const model = (body) => `from django.db import models\n\n\nclass Invoice(models.Model):\n${body}`;

/** Each has the files before, what the change writes, and the places of its one finding. */
const FOUND = {
  "a method in a template": [
    {
      "models.py": model("    def grand_total(self):\n        return 1\n"),
      "templates/a.html": "<p>{{ bill.grand_total }}</p>\n{# bill.grand_total #}\n",
      "templates/b.html": "<p>\n{% if bill.grand_total %}x{% endif %}\n",
      "README.md": "Call `grand_total`.\n",
    },
    { "models.py": model("    def amount_due(self):\n        return 1\n") },
    ["templates/a.html:1", "templates/b.html:2"],
  ],
  "a method whose line now has another fault": [
    {
      "models.py": model("    def net_worth(self): return 1\n"),
      "templates/a.html": "{{ bill.net_worth }}\n",
    },
    { "models.py": model("    def other(self): return never_defined()\n") },
    ["templates/a.html:1"],
  ],
  "a column that is dropped with its type": [
    { "user.rb": 'class User\n  def theme = self.old_settings["theme"]\nend\n' },
    { "db/migrate/1_a.rb": "remove_column :users, :old_settings, :jsonb\n" },
    ["user.rb:2"],
  ],
  "a column that is dropped after another": [
    { "user.blade.php": "{{ $user->family_name }}\n" },
    {
      "migrations/1_a.php":
        "<?php\nSchema::table('users', fn ($table) => $table->dropColumn('given_name', 'family_name'));\n",
    },
    ["user.blade.php:1"],
  ],
  "a column that is renamed after its table's name": [
    { "a.sql": "SELECT last_login FROM accounts;\n" },
    {
      "migrations/1.js":
        'export const up = (q) => q.renameColumn("accounts", "last_login", "seen_at");\n',
    },
    ["a.sql:1"],
  ],
  "a translation in a file whose name ends in two letters": [
    {
      "locales/en/sign-in.json": '{\n  "enterLabel": "Go",\n  "other": "x"\n}\n',
      "a.js": 't("enterLabel");\n',
    },
    { "locales/en/sign-in.json": '{\n  "other": "x"\n}\n' },
    ["a.js:1"],
  ],
  "a field in a string, but not in a migration": [
    {
      "models.py": model("    paid_on = models.DateField()\n    total = 1\n"),
      "admin.py": 'FILTERS = ("paid_on",)\n',
      "migrations/0001_initial.py": 'FIELDS = ["paid_on"]\n',
    },
    {
      "models.py": model("    total = 1\n"),
      "migrations/0002_b.py": 'STEPS = [RemoveField(model_name="invoice", name="paid_on")]\n',
    },
    ["admin.py:1"],
  ],
  "a common name after its class's": [
    {
      "parcel.py":
        "class Parcel:\n    def weight(self):\n        return 1\n    def go(self):\n        pass\n",
      "templates/a.html": "{{ parcel.weight }}\n{{ truck.weight }}\n",
    },
    { "parcel.py": "class Parcel:\n    def go(self):\n        pass\n" },
    ["templates/a.html:1"],
  ],
  "a field that others have too, where its class is named": [
    {
      "pupil.py": "class Pupil:\n    born_on = 1\n    age = 2\n",
      "teacher.py": "class Teacher:\n    born_on = 1\n",
      "forms.py": 'class Meta:\n    model = Pupil\n    fields = ["born_on"]\n',
      "page.html": "{{ teacher.born_on }}\n{{ pupil.born_on }}\n",
    },
    { "pupil.py": "class Pupil:\n    age = 2\n" },
    ["forms.py:3", "page.html:2"],
  ],
  "a renamed template": [
    { "shop/list.html": "<ul></ul>\n", "views.py": 'render("shop/list.html")\n' },
    { "shop/list.html": null, "shop/index.html": "<ul></ul>\n" },
    ["views.py:1"],
  ],
  "a getter as a property": [
    {
      "Pet.java": "class Pet {\n  String getNickName() { return null; }\n}\n",
      "pet.html": `<td th:text="\${it.nickName}"></td>\n`,
    },
    { "Pet.java": "class Pet {\n}\n" },
    ["pet.html:1"],
  ],
  "a patched function": [
    {
      "mail.py": "def send_digest():\n    pass\n",
      "tests/test_mail.py": '@patch("app.mail.send_digest")\ndef test_it(mock):\n    pass\n',
    },
    { "mail.py": "X = 1\n" },
    ["tests/test_mail.py:1"],
  ],
  "a nested translation that another language keeps": [
    {
      "locales/en.json": '{\n  "cart": {\n    "empty": "Empty",\n    "pay": "Pay"\n  }\n}\n',
      "locales/de.json": '{\n  "cart": {\n    "empty": "Leer",\n    "pay": "Zahlen"\n  }\n}\n',
      "cart.js": 't("cart.pay");\nt("cart.empty");\nif (cart.empty) t("shop.cart.empty");\n',
    },
    { "locales/en.json": '{\n  "cart": {\n    "pay": "Pay"\n  }\n}\n' },
    ["cart.js:2"],
  ],
  "a setting in a placeholder": [
    {
      "application.yml": "mailer:\n  sender: a\n  port: 1\n",
      "Mail.java": `class Mail {\n  @Value("\${mailer.sender}") String s;\n}\n`,
    },
    { "application.yml": "mailer:\n  port: 1\n" },
    ["Mail.java:2"],
  ],
  "a renamed environment variable": [
    {
      "compose.yml": "environment:\n  - QUEUE_URL=x\n",
      "queue.js": "connect(process.env.QUEUE_URL);\n",
    },
    { "compose.yml": "environment:\n  - BROKER_URL=x\n" },
    ["queue.js:1"],
  ],
  "an environment variable that is read by a new name": [
    { Dockerfile: "FROM x\nENV CACHE_DIR=/c\n", "cache.py": 'D = os.environ["CACHE_DIR"]\n' },
    { "cache.py": 'D = os.environ["CACHE_FOLDER"]\n' },
    ["Dockerfile:2", "cache.py:1"],
  ],
  "a route's name": [
    {
      "urls.py": 'urls = [\n    path("a/", a, name="team-switch"),\n]\n',
      "nav.html": "<a href=\"{% url 'team-switch' %}\">team-switch</a>\n",
    },
    { "urls.py": "urls = [\n]\n" },
    ["nav.html:1"],
  ],
  "a resource's helper": [
    {
      "config/routes.rb": "draw do\n  resources :hats\nend\n",
      "show.html.erb": "<%= link_to 'Edit', edit_hat_path(hat) %>\n",
    },
    { "config/routes.rb": "draw do\nend\n" },
    ["show.html.erb:1"],
  ],
  "a URL": [
    {
      "api.py": '@app.post("/users/reset-token")\ndef reset():\n    pass\n',
      "client.ts": 'post("/api/users/reset-token");\nget("https://other.example/reset-token");\n',
    },
    { "api.py": '@app.post("/users/renew-token")\ndef reset():\n    pass\n' },
    ["client.ts:1"],
  ],
  "a dropped column": [
    {
      "migrations/001_a.sql": "CREATE TABLE feeds (last_etag text);\n",
      "store.go": 'package s\n\nconst Q = "SELECT last_etag FROM feeds"\n',
      "other.go": 'package s\n\nconst R = "SELECT last_etag FROM icons"\n',
    },
    { "migrations/002_b.sql": "ALTER TABLE feeds DROP COLUMN last_etag;\n" },
    ["store.go:3"],
  ],
  "an element's id": [
    { "page.html": '<b id="save-draft"></b>\n', "page.js": '$("#save-draft").hide();\n' },
    { "page.html": "<b></b>\n" },
    ["page.js:1"],
  ],
  "a data attribute": [
    { "a.html": '<b data-row-id="1"></b>\n', "a.js": 'find("[data-row-id]");\n' },
    { "a.html": "<b></b>\n" },
    ["a.js:1"],
  ],
  "a renamed style rule": [
    {
      "a.css": ".price-tag {\n  top: 0;\n}\n",
      "a.html": '<b class="big price-tag price-tag-x"></b>\n',
    },
    { "a.css": ".price-label {\n  top: 0;\n}\n" },
    ["a.html:1"],
  ],
  "a class that is renamed in the markup alone": [
    { "a.css": "b {}\n.hero-box {\n  top: 0;\n}\n", "a.html": '<b class="hero-box"></b>\n' },
    { "a.html": '<b class="hero-card"></b>\n' },
    ["a.css:2", "a.html:1"],
  ],
  "a protobuf field": [
    {
      "a.proto": "message A {\n  string zip_code = 1;\n}\n",
      "a.go": "package a\n\nfunc F(r *pb.A) { print(r.GetZipCode()) }\n",
    },
    { "a.proto": "message A {\n}\n" },
    ["a.go:3"],
  ],
  "a protobuf field whose name is reserved, in generated code and in a migration's test": [
    {
      "a.proto": "message A {\n  string house_number = 1;\n}\n",
      "a.go": "package a\n\nfunc F(r *pb.A) { print(r.GetHouseNumber()) }\n",
      "pb/a.pb.go": 'package pb\n\nconst raw = "house_number"\n',
      "migrator_test.go": 'package a\n\nconst old = "house_number"\n',
    },
    { "a.proto": 'message A {\n  reserved "house_number";\n}\n' },
    ["a.go:3"],
  ],
  "a variable that is commented out": [
    { "compose.yml": "environment:\n  RELAY_URL: x\n", "a.py": 'U = os.environ["RELAY_URL"]\n' },
    { "compose.yml": "environment:\n  #RELAY_URL: x\n" },
    ["a.py:1"],
  ],
  "a GraphQL field": [
    {
      "schema.graphql": "type A {\n  id: ID\n  avatarUrl: String\n}\n",
      "query.ts": "export const Q = gql`\n  query { me {\n    avatarUrl\n  } }\n`;\n",
    },
    { "schema.graphql": "type A {\n  id: ID\n}\n" },
    ["query.ts:3"],
  ],
  "a script in a Dockerfile": [
    { "bin/boot.sh": "echo\n", Dockerfile: "FROM x\n# bin/boot.sh\nCOPY bin/boot.sh /\n" },
    { "bin/boot.sh": null },
    ["Dockerfile:3"],
  ],
  "a partial": [
    { "views/notes/_row.html.erb": "row\n", "views/a.html.erb": '<%= render "notes/row" %>\n' },
    { "views/notes/_row.html.erb": null },
    ["views/a.html.erb:1"],
  ],
  "a package's script in a workflow": [
    {
      "package.json": '{\n  "scripts": {\n    "lint:css": "x",\n    "a": "y"\n  }\n}\n',
      "ci.yml": "steps:\n  - run: npm run lint:css\n",
    },
    { "package.json": '{\n  "scripts": {\n    "a": "y"\n  }\n}\n' },
    ["ci.yml:2"],
  ],
  "a value for a template": [
    {
      "view.py": 'def f():\n    return {\n        "open_count": 1,\n    }\n',
      "a.html": "{{ open_count }}\r\n",
    },
    { "view.py": "def f():\n    return {\n    }\n" },
    ["a.html:1"],
  ],
};

const QUIET = {
  "a column that only a rollback drops": [
    { "q.sql": "SELECT first_seen, last_seen FROM guests;\n" },
    {
      "migrations/2.sql":
        "ALTER TABLE guests ADD first_seen date;\n--rollback ALTER TABLE guests DROP COLUMN first_seen;\n",
      "migrations/3.sql": "-- +migrate Down\nALTER TABLE guests DROP COLUMN last_seen;\n",
    },
  ],
  "a name that something else defines": [
    {
      "a.py": "class A:\n    def short_title(self):\n        pass\n",
      "b.py": 'Q = """\nx\n"""\nclass B:\n    def short_title(self):\n        """Doc."""\n',
      "a.html": "{{ it.short_title }}\n",
    },
    { "a.py": "class A:\n    pass\n" },
  ],
  "a wrapper of a library's member": [
    {
      "a.py": "class A:\n    def card_brand(self):\n        return self.card.card_brand\n",
      "a.html": "{{ tx.card.card_brand }}\n",
    },
    { "a.py": "class A:\n    pass\n" },
  ],
  "a function's name as the label of an error": [
    {
      "a.go": "package a\n\nfunc LoadFeeds() {}\n",
      "b.go": 'package a\n\nvar E = fail("LoadFeeds")\n',
    },
    { "a.go": "package a\n" },
  ],
  "a translation that another language loses": [
    {
      "locales/en.yml": "en:\n  menu:\n    quit: Quit\n",
      "locales/fr.yml": "fr:\n  menu:\n    quit: Quitter\n",
      "a.js": 't("menu.quit");\n',
    },
    { "locales/fr.yml": "fr:\n  menu:\n" },
  ],
  "a variable that has a default": [
    { "compose.yml": "environment:\n  LOG_TONE: x\n", "a.py": 'T = os.getenv("LOG_TONE", "y")\n' },
    { "compose.yml": "environment:\n" },
  ],
  "a variable that a private file sets": [
    {
      "compose.yml": "environment:\n  DB_SHARD: x\n",
      ".env": "DB_SHARD=1\n",
      "a.sh": "echo $DB_SHARD\n",
    },
    { "compose.yml": "environment:\n" },
  ],
  "a rule that overrode a library's": [
    {
      "a.css": ".btn-plain {\n  top: 0;\n}\n",
      "lib.min.css": ".btn-plain{top:1px}",
      "a.html": '<b class="btn-plain"></b>\n',
    },
    { "a.css": ".btn-bare {\n  top: 0;\n}\n" },
  ],
  "a file that has a namesake, or is now built": [
    {
      "x/setup.cfg": "[a]\n",
      "y/setup.cfg": "[b]\n",
      "out/app.bundle": "z\n",
      "run.sh": "cat setup.cfg out/app.bundle\n",
    },
    { "x/setup.cfg": null, "out/app.bundle": null, ".gitignore": "out/\n" },
  ],
  "a member of the same name in a library's class": [
    {
      "Ints.java": "class Ints {\n  static int toIntExact(long a) { return 0; }\n}\n",
      "Use.java": "class Use {\n  int a = Math.toIntExact(1);\n}\n",
    },
    { "Ints.java": "class Ints {\n}\n" },
  ],
  "a common name on a receiver that only has its class's name": [
    {
      "go.mod": "module example.com/app\n",
      "files/lock.go":
        "package files\n\ntype Lock struct{}\n\nfunc (l *Lock) Unlock() {}\nfunc (l *Lock) Owner() {}\nfunc (l *Lock) Stale() {}\n",
      "lock/owner.go":
        "package lock\n\ntype Owner struct{}\ntype Handle struct{}\n\nfunc (Handle) Stale() {}\n",
      "main.go": `package main

import (
	"sync"

	"example.com/app/lock"
)

type job struct {
	lock sync.Mutex
}

func a(j *job, who *lock.Owner) { j.lock.Unlock() }
func b(lock *sync.Mutex)        { defer lock.Unlock() }
func c(lock lock.Handle)        { lock.Stale() }
`,
    },
    { "files/lock.go": "package files\n\ntype Lock struct{}\n" },
  ],
  "a class that is now put together": [
    { "a.html": '<b class="tab-link"></b>\n', "a.js": '$(".tab-link").hide();\n' },
    { "a.html": '<b class="tab-{{ kind }}"></b>\n' },
  ],
  "a file in a list of exceptions": [
    { "old/tool.cfg": "[a]\n", "pack.yml": 'exclude:\n  - "a/b.txt"\n  - "old/tool.cfg"\n' },
    { "old/tool.cfg": null },
  ],
  "a column that only the way down drops": [
    { "a.rb": "Feed.where('seen_at > 1')\n" },
    {
      "db/migrate/1_a.rb":
        "def up\n  add_column :feeds, :seen_at, :date\nend\ndef down\n  remove_column :feeds, :seen_at\nend\n",
    },
  ],
};

const names = [...Object.keys(FOUND), ...Object.keys(QUIET)];
const folderOf = (name) => `p${names.indexOf(name)}/`;
const side = (at) =>
  Object.fromEntries(
    Object.entries({ ...FOUND, ...QUIET }).flatMap(([name, sides]) =>
      Object.entries(sides[at]).map(([path, text]) => [folderOf(name) + path, text]),
    ),
  );

describe("leftover names", () => {
  const graph = {};
  beforeAll(async () => {
    const repo = createRepo(side(0)).write(side(1));
    Object.assign(graph, await openChangeGraph(await captureChange(repo.root, { base: "HEAD" })));
  });
  const findingsOf = (name) =>
    graph.findings.filter(
      ({ rule, file }) => rule === "leftover-name" && file.startsWith(folderOf(name)),
    );

  test.each(Object.keys(FOUND))("finds %s", (name) => {
    const places = findingsOf(name).flatMap((finding) =>
      [finding, ...finding.evidence.filter(({ note }) => note.startsWith("It "))].map(
        ({ file, line }) => `${file.replace(folderOf(name), "")}:${line}`,
      ),
    );
    expect(places).toEqual(FOUND[name][2]);
    expect(new Set(findingsOf(name).map(({ title }) => title)).size).toBe(1);
  });

  test.each(Object.keys(QUIET))("says nothing of %s", (name) => {
    expect(findingsOf(name)).toEqual([]);
  });

  test("gives the new name, and a fix that leaves comments alone", () => {
    expect(findingsOf("a method in a template")[0]).toMatchObject({
      severity: "medium",
      title: "The method `Invoice.grand_total` is gone, but is still used",
      explanation: "The change renames it to `Invoice.amount_due`.",
      fix: { line: 1, endLine: 1, replacement: "<p>{{ bill.amount_due }}</p>" },
    });
    expect(findingsOf("a column that is dropped with its type")[0].fix).toBeUndefined();
    expect(findingsOf("a column that is renamed after its table's name")[0].fix.replacement).toBe(
      "SELECT seen_at FROM accounts;",
    );
    expect(findingsOf("a renamed template")[0].fix.replacement).toBe('render("shop/index.html")');
    expect(findingsOf("a renamed style rule")[0].fix.replacement).toBe(
      '<b class="big price-label price-tag-x"></b>',
    );
  });

  test("tells a model of the uses that are unsure", () => {
    const folder = folderOf("a variable that has a default");
    expect(graph.related.filter(({ of }) => of.startsWith(folder))).toMatchObject([
      { relation: "leftover", name: "LOG_TONE", isGuess: true, file: `${folder}a.py`, line: 1 },
    ]);
  });
});
