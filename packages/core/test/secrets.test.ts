import { planReview, review } from "@codelens/core";
import { formats } from "@codelens/core/formats";
import { captureChange, parseChange } from "@codelens/git";
import {
  API_KEY,
  createRepo,
  finding,
  lines,
  madeUpSecrets,
  randomText,
  replies,
} from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { changeOf, reviewWith } from "./reviews.js";

const made = madeUpSecrets();
const value = randomText("value", 24);
const everyOutput = (report) => Object.values(formats).reduce((all, to) => all + to(report), "");

describe("an added secret", () => {
  it.each([
    ["a.js", `const k = "${made.google}";`, made.google],
    ["a.js", `const k = "${made.github}"; // secretlint-disable-line`, made.github],
    ["a.rb", `Stripe.configure('${made.stripe}')`, made.stripe],
    ["a.py", `client(id="${made.awsId}")`, made.awsId],
    ["a.ini", `aws_secret_access_key = ${made.awsSecret}`, made.awsSecret],
    ["a.sh", `curl -d ${made.slack}`, made.slack],
    [".npmrc", `//registry.example/:_authToken=${made.npm}`, made.npm],
    ["a.ts", `const dbPassword: string = "${made.password}";`, made.password],
    ["a.yml", `  password: ${made.password}`, made.password],
    ["a.json", `{ "apiKey": "${randomText(1, 32)}" }`, randomText(1, 32)],
    ["a.go", `open("postgres://shop:${made.password}@db/orders")`, made.password],
    ["a.js", `const key = \`${made.privateKey}\`;`, made.keyRows[5]],
    ["a.json", JSON.stringify({ private_key: made.privateKey }), made.keyRows[5]],
    ...[
      ["a.py", 'API_KEY_PROD = "V"'],
      ["a.py", 'STRIPE_KEY = f"V"'],
      ["a.py", 'os.environ.get("SECRET_KEY", default="V")'],
      ["a.py", 'PASSWORD = "%V"'],
      ["a.go", 'jwtSecret := []byte("V")'],
      ["a.go", 'sql.Open("mysql", "app:V@tcp(db)/shop")'],
      ["a.c", '#define WIFI_PASSWORD "V"'],
      ["a.sql", "CREATE USER a IDENTIFIED BY 'V';"],
      ["a.xml", '<add key="ApiKey" value="V"/>'],
      ["a.ipynb", '"api_key = \\"V\\""'],
      ["a.sh", "curl -u admin:V localhost"],
      ["Makefile", "API_KEY ?= V"],
      ["Dockerfile", "ENV DB_PASSWORD V"],
    ].map(([file, line]) => [file, line.replace(/\bV\b/, value), value]),
    ["package-lock.json", `"${made.github}"`, made.github],
    [".env", `KEY=${made.google}`, made.google],
  ])("in %s is reported and appears nowhere (case %#)", async (file, line, secret) => {
    const { report, server } = await reviewWith(changeOf({ [file]: `first\n${line}\nlast\n` }));
    expect(report.findings).toMatchObject([{ rule: "secret", source: "static", file, line: 2 }]);
    expect(server.sent() + everyOutput(report)).not.toContain(secret);
  });

  it("leaves the rest of its file to be reviewed, with lines numbered as before", async () => {
    const { report, server } = await reviewWith(
      changeOf({ "a.js": `${made.privateKey}\nrun();\n` }),
    );
    expect(report.files[0].review).toBe("model");
    expect(server.requests[0].prompt).toContain("15+|run();");
  });

  it("is removed and not reported where the settings allow it", async () => {
    const { report, server } = await reviewWith(changeOf({ "keys/a.js": made.google }), undefined, {
      settings: { allowSecrets: ["keys"] },
    });
    expect(report.findings).toEqual([]);
    expect(server.requests[0].prompt).toContain("1+|[REDACTED]");
  });
});

describe("a secret that the change does not add", () => {
  const file = (middle) => `${lines(4)}const k = "${made.github}";\n${middle}\n${lines(4)}`;

  it.each([
    ["on a removed line", file("a"), lines(8)],
    ["in the hunk's context", file("a"), file("b")],
    ["in the surrounding code", file(`${lines(5)}a`), file(`${lines(5)}b`)],
  ])("is not sent or reported %s", async (_, before, after) => {
    const { report, server } = await reviewWith(changeOf({ "a.js": after }, { "a.js": before }));
    expect(server.requests[0].prompt).toContain('const k = "[REDACTED]"');
    expect(server.sent()).not.toContain(made.github);
    expect(report.findings).toEqual([]);
  });

  it("is not sent when a patch shows only the middle of a key", async () => {
    const repo = createRepo({ "a.js": made.privateKey });
    repo.write({ "a.js": made.privateKey.replace(made.keyRows[6], madeUpSecrets(1).keyRows[6]) });
    const { server } = await reviewWith(parseChange(repo.git("diff")));
    expect(made.keyRows.filter((row) => server.sent().includes(row))).toEqual([]);
  });

  it("is removed from guidance, a commit's subject and the model's own words", async () => {
    const repo = createRepo({});
    const commit = repo.commit({ "a.js": "run();\n" }, `Use ${made.github}`);
    const claim = { file: "a.js", line: 1, quote: "run();", explanation: `See ${made.stripe}` };
    const { report, server } = await reviewWith(
      captureChange(repo.root, { commit }),
      () => replies.findings(finding(claim)),
      { ruleFiles: [{ path: "AGENTS.md", text: `Deploy with ${made.google}` }] },
    );
    expect(report.findings[0].explanation).toBe("See [REDACTED]");
    expect(report.change.description).toContain("Use [REDACTED]");
    expect(server.requests[0].prompt).toContain("Deploy with [REDACTED]");
  });
});

it.each([
  ["a.py", 'API_KEY = (\n    "V"\n)'],
  ["a.js", 'auth: { user: "a", pass: "V" }'],
  ["a.js", 'headers = { Authorization: "Token V" };'],
  ["a.php", "'APP_KEY' => 'base64:V',"],
  ["a.yml", "- name: DB_PASSWORD\n  value: V"],
  ["a.yml", "password: >-\n  V"],
  ["a.yml", 'password: ab3d"V'],
  ["a.yml", "kind: Secret\ndata:\n  DATABASE: V"],
  [".npmrc", "_auth=V"],
  ["kubeconfig", "client-key-data: V"],
])("sends no secret from %s in the form %j", async (file, form) => {
  const { requests } = await planReview(await changeOf({ [file]: form.replace(/\bV\b/, value) }));
  expect(requests[0].prompt).toContain("[REDACTED]");
  expect(requests[0].prompt).not.toContain(value);
});

it.each([
  'fetch(url, { credentials: "same-origin" });',
  'const columns = ["password", "address1"], types = { password: "VARCHAR(255)" };',
  'const render_pass = "shadow_map2d", key = toBase64UrlSha256(token);',
])("leaves ordinary code as it is: %s", async (line) => {
  expect((await planReview(await changeOf({ "a.js": line }))).requests[0].prompt).toContain(line);
});

it("keeps the API key itself out of the request and the reply", async () => {
  const claim = { file: "a.js", line: 1, quote: "run();", title: `Key ${API_KEY}` };
  const change = changeOf({ "a.js": `run();\nuse("${API_KEY}");\n` });
  const { report, server } = await reviewWith(change, () => replies.findings(finding(claim)));
  expect(server.sent() + report.findings[0].title).not.toContain(API_KEY);
});

it("removes a secret wherever else in the change it stands", async () => {
  const files = { "a.py": `password = "${made.password}"\n`, "b.py": `use("${made.password}")\n` };
  expect(JSON.stringify(await planReview(await changeOf(files)))).not.toContain(made.password);
});

it("sends and prints no part of an environment file, even a renamed one", async () => {
  const text = `${lines(9, "PLAIN=private")}KEY=${made.google}\n`;
  const change = changeOf(
    { ".env": text, "old.env": null, "notes.txt": lines(10, "B=private"), "a.js": "run();\n" },
    { "old.env": lines(9, "B=private") },
  );
  const { report, server } = await reviewWith(change);
  expect([server.requests.length, report.findings.length]).toEqual([1, 1]);
  expect(server.sent() + everyOutput(report)).not.toContain("private");
});

it.each([
  ["a.js", "const password = process.env.DB_PASSWORD;"],
  ["a.js", 'const token = "identifier"; const label = { password: "Enter your password" };'],
  ["a.js", 'const apiKey = "your-api-key-goes-here-123";'],
  ["a.js", `const sha = "${randomText(2, 40, "0123456789abcdef")}";`],
  ["a.py", 'url = f"postgres://{user}:{password}@localhost/db"'],
  ["a.py", 'key_id = "AKIAIOSFODNN7EXAMPLE"'],
  ["a.py", 'HEADER = "-----BEGIN RSA PRIVATE KEY-----"'],
  ["ci.yml", ["token: $", "{{ secrets.NPM_TOKEN }}"].join("")],
  ["a.js", 'const form = { password: "col-md-6" }, hash = { password: "argon2id" };'],
  ["a.js", `const USDC_TOKEN = "0x${randomText(4, 40, "0123456789abcdef")}";`],
  ["a.js", `const PUBLIC_KEY = "${value}", tokenHash = "${value}";`],
  ["ci.yml", `uses: actions/app-token@${randomText(5, 40, "0123456789abcdef")}`],
  ["yarn.lock", `integrity sha512-${randomText(3, 86)}==`],
  ["test/login.test.js", `login({ password: "${made.password}" });`],
])("does not cry wolf in %s at %s", async (file, line) => {
  expect((await review(await changeOf({ [file]: `${line}\n` }))).findings).toEqual([]);
});
