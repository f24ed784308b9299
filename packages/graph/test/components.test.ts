import { createRepo } from "@codelens/testing";
import { expect, it } from "vitest";
import { find } from "./breaks.js";
import { callersOf, indexOf } from "./indexed.js";
import { each, edited, reviewProjects } from "./projects.js";

const setup = (script, markup = "<div />") =>
  `<template>${markup}</template>\n<script setup lang="ts">\n${script}\n</script>\n`;
const options = (script, markup = "<div />") =>
  `<template>${markup}</template>\n<script>\n${script}\n</script>\n`;
const svelte = (script, markup = "") => `${markup}\n<script lang="ts">\n${script}\n</script>\n`;

const LIB = "export const levy = (net: number) => net;\nexport const RATE = 2;\n";
const IMPORT = 'import { levy } from "./lib";';
const CARD = 'import TaskCard from "./TaskCard.vue";';

async function expectOnly(found, silent, place) {
  const results = await reviewProjects({ ...found, ...silent });
  const lines = Object.entries(results).map(([name, all]) => [
    name,
    all.map((it) => it.replace(/\.\w+/, "")),
  ]);
  expect(Object.fromEntries(lines)).toEqual({ ...each(found, [place]), ...each(silent, []) });
}

it("checks the scripts of components, each line in its place", async () => {
  const removed = edited(LIB, "export const levy", "const levy");
  const widened = edited(LIB, "net: number", "net: number, rate: number");
  await expectOnly(
    {
      setup: { "lib.ts": removed, "App.vue": setup(IMPORT) },
      crlf: { "lib.ts": removed, "App.vue": `\ufeff${options(IMPORT).replaceAll("\n", "\r\n")}` },
      tsx: {
        "lib.ts": widened,
        "App.vue": setup(`${IMPORT} const a = <b c={levy(1)} />;`).replace('"ts"', '"tsx"'),
      },
      "in markup": {
        "lib.ts": widened,
        "App.vue": setup(IMPORT, '<p\n:a="1 > 0"\n:b="levy(1)" />'),
      },
      svelte: { "lib.ts": widened, "App.svelte": svelte(IMPORT, "{#if a < b}\n\n{levy(1)}{/if}") },
      deleted: { "TaskCard.vue": [setup(""), null], "App.vue": setup(CARD, "<task-card />") },
      "module script": {
        "Tax.svelte": edited(`<script module>${LIB}</script>`, "export const levy", "const levy"),
        "App.ts": '\n\nimport { levy } from "./Tax.svelte";',
      },
    },
    {
      untyped: { "lib.ts": widened, "App.vue": options(`${IMPORT} levy(1);`) },
      shadowed: {
        "lib.ts": widened,
        "App.vue": setup(IMPORT, '<p v-for="(a, levy) in all">{{ levy(1) }}</p>'),
      },
      "not code": {
        "lib.ts": widened,
        "App.vue": setup(IMPORT, "<!-- {{ levy(1) }} --><p v-pre>{{ levy(1) }}</p> levy(1)"),
      },
    },
    "App:3",
  );
});

it("finds a name that only the markup still uses", async () => {
  const less = (script, markup, kept = "") => ({
    "package.json": "{}",
    "lib.ts": LIB,
    "TaskCard.vue": setup(""),
    "App.vue": edited(setup(script, markup), script, kept),
  });
  const lessInSvelte = (script, markup, kept = "") => ({
    "lib.ts": LIB,
    "App.svelte": edited(svelte(script, markup), script, kept),
  });
  const instance = (members, markup, kept = "") => ({
    "App.vue": edited(options(`export default {\n${members}\n};`, markup), members, kept),
  });
  await expectOnly(
    {
      import: less(IMPORT, "{{ levy(1) }}"),
      const: less("const total = ref(0);", '<p v-if="total > 0" />'),
      destructured: less("const { translate } = useWords();", "{{ translate() }}"),
      handler: less("function save() {}", '<p @click.stop="save(); done = true" />'),
      PascalCase: less(CARD, "<TaskCard />"),
      "kebab-case": less(CARD, "<task-card></task-card>"),
      "like a global": less('import Image from "./TaskCard.vue";', "<Image />"),
      directive: less("const vAutoSize = {};", "<p v-auto-size />"),
      "own prop": less(
        "defineProps<{ heading: string }>();",
        "{{ heading }}",
        "defineProps<{ label: string }>();",
      ),
      method: instance("methods: { saveAll() {} },", '<p @click="saveAll" />'),
      data: instance("data() { return { isBusy: false }; },", '<p :class="{ isBusy }" />'),
      store: lessInSvelte("const count = writable(0);", "{$count}"),
      reactive: lessInSvelte("$: doubled = 2;", '<p title="a {doubled}" />'),
      action: lessInSvelte(IMPORT, "<p use:levy />"),
      shorthand: lessInSvelte("let value = 1;", "<input bind:value />"),
    },
    {
      "now a prop": less("const heading = 1;", "{{ heading }}", "defineProps(['heading']);"),
      "now a prop of another file": {
        ...less(
          "const heading = 1;",
          "{{ heading }}",
          'import type { Props } from "./props"; defineProps<Props>();',
        ),
        "props.ts": "export interface Props { heading: string }",
      },
      "of a slot": less("const item = 1;", '<List #default="{ item }">{{ item }}</List>'),
      native: less('import Button from "./TaskCard.vue";', "<button />"),
      registered: {
        ...less(CARD, "<TaskCard />"),
        "main.ts": 'app.component("task-card", Card);',
      },
      "now computed": instance(
        "data: () => ({ isBusy: false }),",
        "{{ isBusy }}",
        "computed: { ...Vuex.mapState(['isBusy']) },",
      ),
      "now of a mixin": instance(
        "methods: { saveAll() {} },",
        "{{ saveAll() }}",
        "mixins: [saving],",
      ),
      "of a block": lessInSvelte(
        "let item;",
        "{#each all as Item[] as { item }, at (item)}{item}{/each}{#await a then item}{item}{/await}",
      ),
      "of a component": lessInSvelte(
        "let item;",
        "<List let:item>{item}</List>{#snippet row(item)}{item}{/snippet}",
      ),
    },
    "App:1",
  );
});

const passing = (attributes, card) => ({
  "TaskCard.vue": card,
  "App.vue": setup(CARD, `<task-card ${attributes} />`),
});
const passingInSvelte = (attributes, card) => ({
  "Card.svelte": card,
  "App.svelte": svelte('import Card from "./Card.svelte";', `<Card ${attributes} />`),
});

it("finds a prop that went and is still passed", async () => {
  const renamed = (text) => edited(text, "dueAt", "deadline");
  const typed = "defineProps<{ dueAt?: Date }>();";
  const optional = (text) => text.map((side) => side.replace("deadline:", "deadline?:"));
  await expectOnly(
    {
      inline: passing(':due-at="1"', renamed(setup(typed))),
      interface: passing(
        "dueAt",
        renamed(
          setup(
            "interface Props { dueAt?: Date }\nconst props = withDefaults(defineProps<Props>(), {});",
          ),
        ),
      ),
      imported: {
        ...passing(
          ':due-at="1"',
          setup('import type { CardProps } from "./types"; defineProps<CardProps>();'),
        ),
        "types.ts": optional(renamed("export interface CardProps { dueAt: Date }")),
      },
      object: passing('v-model:due-at="a"', renamed(setup("defineProps({ dueAt: Date });"))),
      list: passing(
        ":due-at",
        renamed(options('export default defineComponent({ props: ["dueAt"] });')),
      ),
      model: passing('v-model="a"', edited(setup("const model = defineModel();"), "()", '("due")')),
      "export let": passingInSvelte("{dueAt}", renamed(svelte("export let dueAt = 1;"))),
      rune: passingInSvelte("bind:dueAt={a}", renamed(svelte("let { dueAt = 1 } = $props();"))),
      "typed rune": passingInSvelte(
        'dueAt="a"',
        renamed(svelte("let props: { dueAt?: string } = $props();")),
      ),
    },
    {
      "in another form": passing(':due-at="1"', [
        options("export default { props: { dueAt: Date } };"),
        setup(typed),
      ]),
      "now a model": passing('v-model="a"', [
        setup('defineProps(["modelValue"]);'),
        setup("defineModel();"),
      ]),
      "to the element": passing(
        "disabled",
        edited(setup('defineProps(["disabled"]);', "<button />"), '"disabled"'),
      ),
      "to a component": passing(':due-at="1"', renamed(setup(typed, "<BaseCard />"))),
      $attrs: passing(':due-at="1"', renamed(setup(typed, '<p><b v-bind="$attrs" /></p>'))),
      rest: passingInSvelte("{dueAt}", renamed(svelte("let { dueAt, ...rest } = $props();"))),
      "now a rune": passingInSvelte("{dueAt}", [
        svelte("export let dueAt;"),
        svelte("let { dueAt } = $props();"),
      ]),
      mounted: {
        "Card.svelte": svelte("export let a;"),
        "App.ts": [
          null,
          'import Card from "./Card.svelte";\nnew Card({ target, props: { a: 1 } });',
        ],
      },
      "never declared": passing('data-id="1" other', renamed(setup(typed))),
    },
    "App:1",
  );
});

it("finds a new required prop that is not passed", async () => {
  const gains = (text, prop) => edited(text.replace("PROP", "/**/"), "/**/", prop);
  const typed = setup("defineProps<{ a?: 1; PROP }>();");
  const required = gains(typed, "dueAt: Date");
  await expectOnly(
    {
      typed: passing("", required),
      first: passing("", [setup(""), setup("defineProps<{ dueAt: Date }>();")]),
      interface: passing(
        "a",
        gains(setup("interface Props { a?: 1; PROP }\ndefineProps<Props>();"), "dueAt: Date"),
      ),
      options: passing(
        "",
        gains(options("export default { props: { PROP } };"), "dueAt: { required: true }"),
      ),
      "in JavaScript": { "TaskCard.vue": required, "App.vue": options(CARD, "<TaskCard />") },
      "export let": passingInSvelte("", gains(svelte("PROP"), "export let dueAt: Date;")),
      rune: passingInSvelte(
        "",
        gains(svelte("let props: { a?: 1; PROP } = $props();"), "dueAt: Date"),
      ),
    },
    {
      passed: passing(':due-at="1"', required),
      spread: passing('v-bind="all"', required),
      dynamic: passing(':[key]="1"', required),
      model: passing('v-model="a"', gains(typed, "modelValue: Date")),
      listener: passing('@close="a"', gains(typed, "onClose: () => void")),
      withDefaults: passing("", [
        typed.replace("PROP", ""),
        setup("withDefaults(defineProps<{ b: 1 }>(), { b: 1 });"),
      ]),
      destructured: passing("", [
        typed.replace("PROP", ""),
        setup("const { b = 1 } = defineProps<{ b: 1 }>();"),
      ]),
      "has a value": passingInSvelte("", gains(svelte("PROP"), "export let dueAt = 1;")),
      "spread in Svelte": passingInSvelte(
        "{...all}",
        gains(svelte("PROP"), "export let dueAt: Date;"),
      ),
    },
    "App:1",
  );
});

it("checks what new markup names", async () => {
  const adding = (markup, script = "", others = {}) => ({
    "package.json": "{}",
    "Other.vue": setup(
      `${CARD} import { RouterLink } from "vue-router"; import { ElInput } from "kit";`,
    ),
    "TaskCard.vue": setup("defineProps<{ a?: 1 }>();"),
    "App.vue": [setup(script), setup(script, markup)],
    ...others,
  });
  const plugin = { "main.ts": "createApp(App).use(router).use(Kit);" };
  await expectOnly(
    {
      "not imported": adding("<task-card />", "", plugin),
      "not defined": adding('<p @click="saveAll" />'),
      "no such prop": {
        "Card.svelte": svelte("export let a = 1;"),
        "App.svelte": [null, svelte('import Card from "./Card.svelte";', "<Card b />")],
      },
    },
    {
      "of the router": adding("<router-link />"),
      "of a plugin": adding("<el-input v-click-outside />", "", plugin),
      attribute: adding('<task-card other="1" />', CARD),
      global: adding("{{ $formatDate(Date.now()) }}"),
      "of an instance": { "App.vue": [null, options("export default {};", "{{ formatDate() }}")] },
    },
    "App:1",
  );
});

it("points the import of a moved component to its new place", async () => {
  const card = svelte("export let title;", "<h1>{title}</h1>");
  const repo = createRepo({
    "svelte.config.js": "",
    "src/lib/Card.svelte": card,
    "src/App.svelte": svelte('\timport Card from "$lib/Card.svelte";'),
  }).write({ "src/lib/Card.svelte": null, "src/lib/ui/Card.svelte": card });
  repo.git("add", "-A");
  const { references } = await find(repo);
  expect(JSON.stringify(references[0].fix)).toContain("$lib/ui/Card.svelte");
});

it("indexes components, and links them again when a bundler's alias changes", async () => {
  const settings = (folder) => `export default { resolve: { alias: { "@": "/${folder}" } } };`;
  const repo = createRepo({
    "vite.config.js": settings("old"),
    "src/task-card.vue": setup(""),
    "src/App.vue": setup('import TaskCard from "@/task-card.vue";', "<TaskCard />"),
  });
  const index = indexOf(repo.root);
  expect(await callersOf(index, "TaskCard")).toEqual([]);
  repo.write({ "vite.config.js": settings("src") });
  expect(await callersOf(index, "TaskCard")).toContain("src/App.vue#default");
});
