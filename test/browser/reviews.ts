import {
  codelens,
  createRepo,
  filesIn,
  finding,
  lines,
  madeUpSecrets,
  replies,
  startGemini,
} from "@codelens/testing";

export const HOSTILE = `</script></style></title><img src=x onerror="window.ran=1"><script>window.ran=1</script><!-- '"&amp;`;

const CART =
  "export function total(items) {\n  // In cents.\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}\n";

async function pageOf(repo, answer) {
  const { env } = await startGemini(answer);
  const run = await codelens(["review", "--format", "html"], { cwd: repo.root, env });
  if (!run.stdout) throw new Error(run.stderr);
  return run.stdout;
}

/** An incomplete review with something in every part of the page. The model's words are made up. */
export function fullReview(): Promise<string> {
  const repo = createRepo({
    "src/cart.js": CART,
    "src/cart.test.js": 'import { total } from "./cart.js";\ntotal([]);\n',
    "src/checkout.js":
      'import { total } from "./cart.js";\nimport { shippingCost } from "./shipping.js";\n\nexport const due = (items) => total(items) + shippingCost(items);\n',
    "src/shipping.js": "export function shippingCost() {\n  return 5;\n}\n",
    "docs/old.md": lines(5, "obsolete"),
  }).write({
    "src/cart.js": CART.replace("sum += item.price", 'sum -= item.price ?? Number("0")'),
    "src/shipping.js": "export function deliveryCost() {\n  return 5;\n}\n",
    "src/keys.js": `export const token = "${madeUpSecrets().github}";\n`,
    "src/tail.js": `${lines(150, "// filler")}console.log("needle\u202e");\n`,
    "src/unread.js": lines(4000, "// a line that the model never reads"),
    "docs/old.md": null,
    "yarn.lock": "left-pad@1\n",
  });
  const claims = [
    finding({
      file: "src/cart.js",
      line: 4,
      quote: 'for (const item of items) sum -= item.price ?? Number("0");',
      severity: "medium",
      title: "Prices are subtracted from `sum`",
      fix: { replacement: "  for (const item of items) sum += item.price;" },
    }),
    finding({
      file: "src/tail.js",
      line: 151,
      quote: "console.log(",
      severity: "low",
      title: "Stray output",
    }),
    finding({ file: "src/cart.js", line: 1, quote: "invented()", title: "Made up" }),
  ];
  return pageOf(repo, (request) => {
    const files = filesIn(request);
    if (files.includes("src/unread.js")) return replies.blockedPrompt("SAFETY");
    return replies.findings(...claims.filter(({ file }) => files.includes(file)));
  });
}

/** Markup in the code and in all that the model says. */
export function hostileReview(): Promise<string> {
  const repo = createRepo({}).write({ "a&b'.js": `${HOSTILE}\n` });
  const words = { title: HOSTILE, explanation: HOSTILE, recommendation: HOSTILE };
  return pageOf(repo, () =>
    replies.findings(finding({ file: "a&b'.js", line: 1, quote: HOSTILE, ...words })),
  );
}

export const CALLERS = 26;
export const STEPS = 10;
export const FIX = "export const step1 = (cart) => {\n    return cart.total < LIMIT;\n};";

const CHARGE = `${lines(20, "// terms")}export function charge(amount) {\n  return amount;\n}\n`;
const caller = (n: number) =>
  `import { charge } from "../pay.js";\n\nexport const order${n} = () => charge(${n});\n`;
const step = (n: number) => `export const step${n} = (cart) => cart.total > ${n};`;
const numbers = (total: number) => Array.from({ length: total }, (_, n) => n + 1);

/**
 * A long, incomplete review of a branch: a new parameter that breaks 26 callers, a deleted and a
 * renamed file, and ten findings of a model, each in a long file and with evidence far from it.
 */
export function longReview(): Promise<string> {
  const limits = `${lines(40, "// limit")}export const LIMIT = 100;\n${lines(40, "// bound")}`;
  const repo = createRepo({
    "src/pay.ts": CHARGE,
    ...Object.fromEntries(numbers(CALLERS).map((n) => [`src/orders/order${n}.ts`, caller(n)])),
    "src/limits.js": limits,
    "src/rates.js": `const password = "${madeUpSecrets().password}";\nexport const RATE = 7;\n`,
    "src/legacy.js": `${lines(90, "// legacy")}export function retired() {}\n`,
    "src/index.js": 'export * from "./legacy.js";\n',
    "src/app.js": 'import { retired } from "./index.js";\n\nretired();\n',
    "docs/first name.md": lines(30, "prose"),
    "docs/before.md": lines(30, "words"),
  });
  repo.git("remote", "add", "origin", "https://ann:hunter2@example.com/acme/shop.git");
  repo.git("checkout", "-b", "new-checkout");
  repo.write({
    "src/pay.ts": CHARGE.replace("(amount)", "(amount, source)"),
    "src/orders/order3.ts": `${caller(3)}// Reviewed.\n`,
    "src/limits.js": limits.replace("// limit 1\n", "// The limits.\n"),
    "src/legacy.js": null,
    "src/index.js": "export {};\n",
    "docs/first name.md": lines(31, "prose"),
    "docs/before.md": null,
    "docs/after.md": lines(30, "words").replace("words 9\n", "").replace("words 12", "twelve"),
    "src/unread.js": lines(4000, "// a line that the model never reads"),
    ...Object.fromEntries(
      numbers(STEPS).map((n) => [
        `src/steps/step${n}.js`,
        `${lines(120, `// before ${n}`)}${step(n)}\n${lines(60, `// after ${n}`)}`,
      ]),
    ),
  });
  repo.git("add", "--all");
  const claims = numbers(STEPS).map((n) =>
    finding({
      file: `src/steps/step${n}.js`,
      line: 121,
      quote: step(n),
      severity: n <= 4 ? "medium" : "low",
      title: `Step ${n} ignores the limit`,
      ...(n === 1 && { fix: { replacement: FIX } }),
      evidence: [
        { file: "src/limits.js", line: 41, quote: "LIMIT = 100", note: "The limit" },
        { file: "src/rates.js", line: 2, quote: "RATE = 7", note: "The rate" },
        { file: "src/pay.ts", line: 22, quote: "return amount", note: "The charge" },
      ],
    }),
  );
  return pageOf(repo, (request) => {
    const files = filesIn(request);
    if (files.includes("src/unread.js")) return replies.blockedPrompt("SAFETY");
    return replies.findings(...claims.filter(({ file }) => files.includes(file)));
  });
}
