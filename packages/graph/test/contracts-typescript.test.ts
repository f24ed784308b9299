import { expect, test } from "vitest";
import { expectBreaks } from "./contracts.js";

test("calls of functions that became async, or return or take something else", async () => {
  const found = await expectBreaks({
    "api.ts": `export interface User { id: string; name: string }
export interface Page { items: User[]; total: number }
export «→async »function load(id: string): «User→Promise<User>» { return find(id); }
export «→async »function isAdmin(id: string) { return check(id); }
export «async →»function count() { return 1; }
export function useToggle() { return «[on, flip]→{ on, flip }»; }
export function bounds() { return [1, 2«, 3→»]; }
export function save(user: User) { «return →»store(user); }
export function list(): «User[]→Page» { return all(); }
export function first(): «User→User[]» { return all(); }
export function total(): «string→number» { return all(); }
export function send(«to: string, subject: string→subject: string, to: string») {}
export function rename(«from: string→source: string») {}
export function remove(id: «string→number») {}
export function widen(id: «string→string | number») {}
export function show(user: «string→User») {}
export function open(«id: string→{ id }: { id: string }») {}
`,
    "use.ts": `import * as api from "./api";
import { load, isAdmin, type User } from "./api";
export async function run(id: string, to: string, subject: string, user: User, any: any) {
  load(id).name; // BROKEN
  const loaded = load(id); // BROKEN
  console.log(loaded.name);
  const { name } = load(id); // BROKEN
  if (!isAdmin(id)) return; // BROKEN
  (await load(id)).name;
  load(id);
  const pending = load(id);
  await Promise.all([pending, load(id)]);
  let later = load(id);
  later = await later;
  later.name;
  api.count().then(console.log); // BROKEN
  (await api.count()) + 1;
  const [on, flip] = api.useToggle(); // BROKEN
  const [low, high] = api.bounds();
  const [, , third] = api.bounds(); // BROKEN
  const [a, b, c = 0] = api.bounds();
  api.save(user);
  api.save(user).id; // BROKEN
  api.list().map(String); // BROKEN
  for (const each of api.list()) each; // BROKEN
  api.first().name; // BROKEN
  const text: string = api.total(); // BROKEN
  api.total().toString();
  api.send(to, subject); // BROKEN
  api.send(«to, subject→subject, to»);
  api.send("a", "b");
  api.rename(id);
  api.remove("1"); // BROKEN
  api.remove(id); // BROKEN
  api.remove(user.id); // BROKEN
  api.remove(user.id as any);
  api.remove(any);
  api.widen(id);
  api.show(id); // BROKEN
  api.open(id); // BROKEN
  // @ts-expect-error
  api.remove("1");
  return load(id);
}
export function current(): User {
  return load("me"); // BROKEN
}
`,
    "plain.js": `export «→async »function ready() { return probe(); }
export function greet(«name→{ name }») { return name; }
`,
    "base.js": `export class Base {
  constructor() { «→this.log = [];» }
  hook() { «→this.log.push(1);» }
  run() { return this.hook().name + new Base().log; }
}
export const twice = (a) => «a * 2→{ a * 2; }»;
twice(1) + 1; // BROKEN
`,
    "page.js": `import { ready, greet } from "./plain.js";
const isReady = ready(); // BROKEN
if (isReady) greet("you"); // BROKEN
ready();
`,
  });
  expect(found.find(({ file }) => file === "page.js")).toMatchObject({
    severity: "high",
    title: "`ready` is now async, and this call does not await it",
    explanation: expect.stringContaining("the condition on line 3"),
    evidence: [{ file: "plain.js", line: 1 }],
  });
});

test("implementers, overrides and required fields", async () => {
  await expectBreaks({
    "types.ts": `export interface Store {
  get(key: string): string;
  «→delete(key: string): void;»
  «→clear?(): void;»
}
export interface Reader { read(path: «string→number»): string; size(«unit: string→»): number }
export abstract class Job {
  «→abstract cancel(): void;»
  «→retry() {}»
  «prepare() { return 1; }→»
}
export interface Options { url: string; «→retries: number;» «→label?: string» }
export interface More extends Options { more: string }
export interface Less extends Partial<Options> { less: string }
export type Some = Partial<Options>;
export interface CardProps { title: string; size«?→»: number }
`,
    "stores.ts": `import { Outside } from "outside";
import { Job, type Reader, type Store } from "./types";
export class Memory implements Store { // BROKEN
  constructor(from: Partial<Store>) { Object.assign(this, from); }
  get(key: string) { return key; }
}
export class Full implements Store {
  get(key: string) { return key; }
  delete() {}
}
export class Inherits extends Full implements Store {}
export class Unknown extends Outside implements Store { get(key: string) { return key; } }
export class Loose implements Partial<Store> {}
export abstract class Middle extends Job {}
export class Disk implements Reader {
  read(path: string) { return path; } // BROKEN
  size(unit: string) { return 1; } // BROKEN
}
`,
    "events.ts": `export interface Emitter { «→on(name: string): void;» size: number }
export class Emitter {}
export class Bus extends Emitter {}
`,
    "jobs.ts": `import { Middle } from "./stores";
export class Mail extends Middle { // BROKEN
  override prepare() { return 2; } // BROKEN
}
`,
    "client.ts": `import type { Less, More, Options, Some } from "./types";
export function connect(options: Options) {}
export function update(options: Partial<Options>) {}
export function patch(options: Some) {}
export const one: Options = { url: "" }; // BROKEN
export const many: More[] = [{ url: "", more: "" }]; // BROKEN
export const part: Omit<Options, "retries"> = { url: "" };
export const less: Less = { less: "" };
export const cast = { url: "" } as Options;
`,
    "Card.tsx": `import { Component, type FC, type PropsWithChildren } from "react";
import type { CardProps } from "./types";
export const Card: FC<CardProps> = ({ title }) => <b>{title}</b>;
export class Panel extends Component<CardProps> {}
export function Box(props: PropsWithChildren<CardProps>) {}
`,
    "Badge.tsx": `export default function Badge(props: { children: string; «→tone: string» }) { return <b />; }
`,
    "app.tsx": `import Tag from "./Badge";
import { Box, Card, Panel } from "./Card";
import { connect, patch, update } from "./client";
connect({ url: "" }); // BROKEN
connect({ url: "", ...rest });
connect({ url: ""«→, retries: 1» });
update({ url: "" });
patch({ url: "" });
<Card title="a" />; // BROKEN
<Card title="a" size={1} />;
<Card {...props} />;
<Panel title="a" />; // BROKEN
<Box title="a">text</Box>; // BROKEN
<Tag>new</Tag>; // BROKEN
<Tag «→tone="red"»>new</Tag>;
`,
  });
});

test("keys of what hooks, composables and stores return", async () => {
  await expectBreaks({
    "hooks.js": `export function useAuth() {
  const user = current();
  «→async »function isKnown() { return known(); }
  if (!user) return { guest: true };
  return { «user→account: user», isKnown, logout() {} };
}
export function useOpen() { return { «a: 1,→» ...others() }; }
`,
    "view.js": `import { useAuth, useOpen } from "./hooks.js";
export function View() {
  const { user, logout, guest } = useAuth(); // BROKEN
  const auth = useAuth();
  auth.user.name; // BROKEN
  if (auth.isKnown()) return; // BROKEN
  useOpen().a;
}
`,
    "stores.ts": `import { defineStore } from "pinia";
import { create } from "zustand";
export const useCartStore = create(persist((set) => ({ «items→lines»: [], «name: "",→» owner: me })));
export const useTasks = defineStore("tasks", () => {
  function add(title: string«→, list: number») {}
  return { add, «done→finished»: ref([]) };
});
export const useBase = defineStore("base", {
  state: () => ({ «loading→isLoading»: false }),
  getters: { «ready→isReady»: (state) => true },
  actions: { reset() {} },
});
`,
    "page.ts": `import { storeToRefs } from "pinia";
import { useBase, useCartStore, useTasks } from "./stores";
useCartStore((state) => state.items); // BROKEN
useCartStore.getState().items; // BROKEN
const { items } = useCartStore(); // BROKEN
const { name } = useCartStore((state) => state.owner);
const tasks = useTasks();
const { done } = storeToRefs(tasks); // BROKEN
tasks.add("a"); // BROKEN
tasks.$reset();
useBase().loading; // BROKEN
useBase().ready; // BROKEN
useBase().reset();
`,
  });
});

test("a large file, which is compared by its excerpt, hides none of these", async () => {
  const filler = (name: string) =>
    Array.from({ length: 300 }, (_, at) => `  const ${name}${at} = "some filler text";`).join("\n");
  await expectBreaks({
    "pair.ts": `export function pair() {\n${filler("a")}\n  return [1, 2«, 3→»];\n}\n`,
    "early.ts": `export function early() {\n  if (a) return [1, 2];\n${filler("a")}\n  «return →»[1, 2];\n}\n`,
    "base.ts": `${filler("a")}\nexport abstract class Base {\n  a = 1;\n«→  abstract run(): void;\n»}\n`,
    "store.ts": `export const useStore = defineStore("a", () => {
  «→async »function isOn() { return on; }\n${filler("a")}\n  return { isOn };\n});\n`,
    "use.ts": `import { Base } from "./base";
import { early } from "./early";
import { pair } from "./pair";
import { useStore } from "./store";
const [a, b, c] = pair(); // BROKEN
early().length;
class Task extends Base {} // BROKEN
if (useStore().isOn()) stop(); // BROKEN
`,
  });
});
