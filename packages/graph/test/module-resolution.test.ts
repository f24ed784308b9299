// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are code under review
import { expect, it } from "vitest";
import { each, edited, reviewProjects } from "./projects.js";

const json = JSON.stringify;
const TAX = edited("export const levy = 1;\nexport const RATE = 2;\n", "export const levy = 1;\n");
const paths = (target = "./src/*") => json({ compilerOptions: { paths: { "@app/*": [target] } } });
const importing = (specifier, settings) => ({
  "package.json": "{}",
  ...settings,
  "src/lib/tax.ts": TAX,
  "src/main.ts": `import { levy } from "${specifier}";\n`,
});
const vite = (alias, above = "") => ({
  "vite.config.ts": `${above}\nexport default defineConfig({ resolve: { alias: ${alias} } });\n`,
});

it("follows aliases, wherever they are declared", async () => {
  const found = {
    "not referenced": importing("@app/lib/tax", {
      "tsconfig.json": "{}",
      "tsconfig.app.json": paths(),
    }),
    "a base alone": importing("@app/lib/tax", { "tsconfig.base.json": `\ufeff${paths()}` }),
    "the reference that includes the file": importing("@app/lib/tax", {
      "tsconfig.json": json({ references: [{ path: "./a.json" }, { path: "./b.json" }] }),
      "a.json": json({ extends: "./c", include: ["server"] }),
      "b.json": json({ ...JSON.parse(paths()), include: ["src/**/*"] }),
      "c.json": paths("./server/*"),
      "server/lib/tax.ts": TAX[0],
    }),
    configDir: importing("@app/lib/tax", {
      "jsconfig.json": json({ extends: ["./config/base.json"] }),
      "config/base.json": paths("${configDir}/src/*"),
    }),
    rootDirs: importing("./tax", {
      "tsconfig.json": json({ compilerOptions: { rootDirs: ["src", "src/lib"] } }),
    }),
    imports: importing("#lib/tax", {
      "package.json": json({ imports: { "#lib/*": { default: "./src/lib/*.js" } } }),
    }),
    "Vite, a URL": importing(
      "@/lib/tax",
      vite('{\n// "@": "old",\n"@": fileURLToPath(new URL("./src", import.meta.url)) }'),
    ),
    "Vite, a list": importing(
      "@/tax",
      vite('[{ find: "@", replacement: `${root}/lib` }]', 'const root = resolve(__dirname, "src")'),
    ),
    "Vite, a pattern": importing("~lib/tax", vite('[{ find: /^~/, replacement: "/src/" }]')),
    "Vite, the root": importing("/src/lib/tax", vite("{}")),
    webpack: importing("tax", {
      "build/webpack.base.conf.js":
        'const alias = { tax$: path.join(__dirname, "../src/lib/tax.ts") };',
    }),
    "Vue CLI": importing("@/lib/tax", {
      "package.json": json({ devDependencies: { "@vue/cli-service": "5" } }),
    }),
    chainWebpack: importing("lib/tax", {
      "vue.config.js": 'config.resolve.alias\n.set("lib", resolve("src/lib"))',
    }),
    Next: importing("@lib/tax", {
      "next.config.mjs": 'config.resolve.alias["@lib"] = path.resolve("src/lib");',
    }),
    Nuxt: importing("~/lib/tax", { "nuxt.config.ts": 'export default { srcDir: "src/" }' }),
    SvelteKit: importing("$lib/tax", { "svelte.config.js": "export default {}" }),
    "SvelteKit, its own": importing("$my/tax", {
      "svelte.config.js": 'export default { kit: { alias: { "$my/*": "src/lib/*" } } }',
    }),
  };
  const silent = {
    "a scope": importing("@src/lib/tax", vite('{ "@": "." }')),
    "a comment": importing("@/lib/tax", vite('{ /* "@": "src" */ }')),
    "no settings": importing("@/lib/tax", {}),
    elsewhere: importing("@/lib/tax", { ...vite('{ "@": "/web" }'), "web/lib/tax.ts": TAX[0] }),
  };
  expect(await reviewProjects({ ...found, ...silent })).toEqual({
    ...each(found, ["src/main.ts:1"]),
    ...each(silent, []),
  });
});

it("takes a workspace's package only where the package manager links it", async () => {
  const asking = (range, root = { "package.json": json({ workspaces: ["*"] }) }) => ({
    ...root,
    "tax/package.json": json({ name: "tax", version: "2.1.0" }),
    "tax/index.ts": TAX,
    "app/package.json": json({ dependencies: { tax: range } }),
    "app/main.ts": 'import { levy } from "tax";\n',
  });
  const pnpm = (settings = "") => ({ "pnpm-workspace.yaml": `packages: ["*"]\n${settings}` });
  const found = {
    any: asking("*"),
    caret: asking("^2.0.3"),
    protocol: asking("workspace:^1.0.0", pnpm()),
    linking: asking("2.1.0", pnpm("linkWorkspacePackages: true\n")),
    overridden: asking("^1.0.0", pnpm("overrides:\n  tax: workspace:*\n")),
  };
  const silent = {
    older: asking("^1.4.0"),
    exact: asking("2.0.0"),
    tilde: asking("~2.0.0"),
    git: asking("github:acme/tax"),
    pnpm: asking("^2.0.0", pnpm()),
  };
  expect(await reviewProjects({ ...found, ...silent })).toEqual({
    ...each(found, ["app/main.ts:1"]),
    ...each(silent, []),
  });
});

it("follows imports that happen at run time, and re-exported defaults", async () => {
  const PAGE = "export default function Page() {}\n";
  const named = (use) => ({ "tax.ts": TAX, "main.tsx": use });
  const lazy = (use) => ({ "page.tsx": edited(PAGE, "default "), "main.tsx": use });
  const found = {
    callback: named('import(/* webpackChunkName: "a" */ "./tax").then((m) => m.levy);'),
    pattern: named('import("./tax").then(({ levy: duty }) => {});'),
    awaited: named('async function f() { const { levy } = await import("./tax"); }'),
    all: named('const [, { levy }] = await Promise.all([f(), import("./tax")]);'),
    picked: named('const A = lazy(() => import("./tax").then((m) => ({ default: m.levy })));'),
    React: lazy('const Page = React.lazy(() => import("./page"));'),
    Vue: lazy('app.use(defineAsyncComponent({ loader: () => import("./page") }));'),
    route: lazy('export default [{ path: "/", component: () => import("./page") }];'),
    query: { "page.tsx": [PAGE, null], "main.tsx": 'import text from "./page?raw";' },
    barrel: {
      "fetch-all.ts": edited("export default function () {}\n", "()", "(url: string)"),
      "api/index.ts": 'export { default } from "../fetch-all";\n',
      "index.ts": 'export { default as load } from "./api";\n',
      "main.tsx": 'import { load } from "./index"; load();',
    },
  };
  const silent = {
    raw: lazy('import text from "./page.tsx?raw";'),
    loader: lazy('import text from "raw-loader!./page";'),
    preloaded: lazy('const warm = () => import("./page");'),
  };
  expect(await reviewProjects({ ...found, ...silent })).toEqual({
    ...each(found, ["main.tsx:1"]),
    ...each(silent, []),
  });
});

it("reads valid code that the grammar rejects", async () => {
  const forms = [
    'const Help = () => <a href="/find?a=1&page=2">Terms & conditions, R&D</a>;',
    "interface Box<in out T, out U = T> { in: T\n  in2: U }",
    "type Link = [from: string, symbol: string];",
    'let all: import("./shapes").Shape[];',
    "const using = (work) => work; using(() => {});",
    "const rows = sql<{ id: number }>`select`;",
    'export * from "./shapes" with { type: "json" };',
  ];
  const projects = Object.fromEntries(
    forms.map((form) => [
      form,
      {
        "shapes.ts": "export {};",
        "tax.tsx": TAX.map((text) => `${form}\n${text}`),
        "main.ts": 'import { levy } from "./tax";',
      },
    ]),
  );
  expect(await reviewProjects(projects)).toEqual(each(projects, ["main.ts:1"]));
});
