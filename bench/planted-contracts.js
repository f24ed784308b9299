// Changes one definition of a real repository at a time, in a way that breaks a use, and counts what a review finds.
// A definition is picked by text alone: its name is defined once, and a use of the kind that breaks stands somewhere.
// Usage: node bench/planted-contracts.js CHECKOUT [COUNT of each kind]
import { createHash } from "node:crypto";
import { basename, extname, resolve } from "node:path";
import { groupBy } from "../packages/findings/dist/lists.js";
import { openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { findingsOf } from "./commits.js";

const SCRIPT = [".ts", ".tsx", ".js", ".jsx"];
const SCRIPT_USERS = [...SCRIPT, ".vue", ".svelte"];

/** `site` matches a definition, with its name in a group. `use` matches what `edit` breaks. */
const PLANTS = [
  {
    kind: "made async",
    in: [".py"],
    site: /^( *)def (?<name>[a-z]\w{7,})\(/gm,
    edit: (text) => text.replace("def", "async def"),
    use: ({ name }) => `^ +(if (not )?)?([\\w.]+\\.)?${name}\\(`,
  },
  {
    kind: "made async",
    in: SCRIPT,
    site: /^export (function (?<name>[a-z]\w{7,})\(|const (?<constant>[a-z]\w{7,}) = \()/gm,
    edit: (text) => text.replace("function", "async function").replace("= (", "= async ("),
    use: ({ name }) => `(if \\(!?|\\} = )${name}\\(`,
  },
  {
    kind: "another number of results",
    in: [".go"],
    site: /^func (\([^)]*\) )?(?<name>\w{8,})\([^()]*\) \([^()]*, error\) \{/gm,
    edit: (text) => text.replace(", error) {", ", bool, error) {"),
    use: ({ name }) => `, err :?= ([\\w.]+\\.)?${name}\\(`,
  },
  {
    kind: "another number of results",
    in: [".py"],
    site: /^ *def (?<name>\w{8,})\((?:(?!\breturn\b|\bdef ).)*return \w+, \w+$/gms,
    edit: (text) => `${text}, 0`,
    use: ({ name }) => `\\w, \\w+ = ([\\w.]+\\.)?${name}\\(`,
  },
  {
    kind: "parameters swapped",
    in: [".py", ".go", ".ts", ".tsx", ".rs", ".kt", ".java", ".cs", ".php"],
    site: /^[\w \t<>]*\b(def|func|function|fn|fun|public [\w<> ]+) (?<name>[a-zA-Z]\w{7,})\((self, |&self, )?(?<first>[^,()<=\n]+), (?<second>[^,()<=\n]+)[,)]/gm,
    edit: (text, { first, second }) =>
      text.replace(`${first}, ${second}`, () => `${second}, ${first}`),
    use({ name, first, second }, path) {
      const isTypeFirst = /\.(java|cs|php)$/.test(path);
      const [a, b] = [first, second].map((each) => each.match(/\w+/g)?.at(isTypeFirst ? -1 : 0));
      return `(?<!(def|func|function|fn|fun) )\\b${name}\\(\\$?${a}, \\$?${b}[,)]`;
    },
  },
  {
    kind: "a new method to implement",
    in: [".ts", ".java", ".cs", ".php", ".kt", ".rs", ".go"],
    site: /^(export |public |pub )?(interface|trait|type) (?<name>[A-Z]\w{4,})(?<=(interface|pub trait) \w+|type \w+(?= interface))[^{;\n]*\s*\{/gm,
    edit: (text, _groups, path) => `${text}\n${NEW_METHOD[extname(path)]}`,
    use: ({ name }) =>
      `^[\\w ]*(?<!abstract [\\w ]*)class \\w+[^{\\n]*(implements |[\\w)] ?: )([\\w.]+, )*${name}\\b|^impl ${name} for|var _ ([\\w]+\\.)?${name} =`,
  },
  {
    kind: "a new required field",
    in: [".tsx"],
    site: /^(export )?(interface (?<name>\w+)Props|type (?<constant>\w+)Props =) \{/gm,
    edit: (text) => `${text}\n  planted: string;`,
    use: ({ name }) => `\\s<${name}\\s(?![^<]*\\{\\.\\.\\.)`,
  },
  {
    kind: "a new required field",
    in: [".rs"],
    site: /^pub struct (?<name>\w{5,}) \{/gm,
    edit: (text) => `${text}\n    pub planted: u8,`,
    use: ({ name }) => `[=(] ?${name} \\{(?![^}]*\\.\\.)`,
  },
  {
    kind: "a new required field",
    in: [".py"],
    site: /^class (?<name>\w+)\((BaseModel|SQLModel)\):/gm,
    edit: (text) => `${text}\n    planted: int`,
    use: ({ name }) => `[=(n] ?${name}\\(\\s*\\w+=`,
  },
  {
    kind: "a returned key renamed",
    in: SCRIPT,
    site: /^export (function|const) (?<name>use\w+)(?:(?!^export).)*^(\t| {2})return \{\s+(?<key>\w+)(?=,)/gms,
    edit: (text, { key }) => `${text.slice(0, -key.length)}planted: ${key}`,
    use: ({ name, key }) => `\\b${key}\\b[\\w\\s,:]*\\} = ${name}\\(|${name.slice(4)}\\.${key}\\b`,
  },
];

const NEW_METHOD = {
  ".ts": "  planted(): void;",
  ".java": "  void planted();",
  ".cs": "  void Planted();",
  ".php": "  public function planted();",
  ".kt": "  fun planted()",
  ".rs": "    fn planted(&self);",
  ".go": "\tPlanted()",
};

const [checkout, count = "10"] = process.argv.slice(2);
const source = openRepo(resolve(checkout));
const repo = openRepo(scratchFolder());
source.git("clone", "--quiet", "--shared", source.root, repo.root);
const extensions = new Set([...PLANTS.flatMap((plant) => plant.in), ...SCRIPT_USERS]);
const files = repo
  .git("ls-files", "-z")
  .split("\0")
  .filter((path) => extensions.has(extname(path)) && !/(^|\/)(vendor|dist)\//.test(path))
  .map((path) => ({ path, text: repo.read(path) }));

const shuffleKey = ({ groups }) => createHash("md5").update(groups.name).digest("hex");

function* sitesOf(plant) {
  const all = files
    .filter(({ path }) => plant.in.includes(extname(path)))
    .flatMap((file) =>
      Array.from(file.text.matchAll(plant.site), ({ 0: text, index, groups }) => {
        return { file, text, index, groups: { ...groups, name: groups.name ?? groups.constant } };
      }),
    );
  const namesakes = groupBy(all, ({ groups }) => groups.name);
  const single = [...namesakes.values()].flatMap((same) => (same.length === 1 ? same : []));
  for (const site of single.sort((a, b) => shuffleKey(a).localeCompare(shuffleKey(b)))) {
    const { file, groups } = site;
    if (/test|spec/i.test(file.path)) continue;
    const kinds = SCRIPT.includes(extname(file.path)) ? SCRIPT_USERS : [extname(file.path)];
    const use = new RegExp(plant.use(groups, file.path), "m");
    const user = files.find(
      ({ path, text }) =>
        kinds.includes(extname(path)) && text.includes(groups.name) && use.test(text),
    );
    if (user) yield { ...site, user };
  }
}

for (const plant of PLANTS) {
  let [planted, found] = [0, 0];
  for (const { file, text, index, groups, user } of sitesOf(plant)) {
    const { path } = file;
    const edited = plant.edit(text, groups, path);
    repo.write({
      [path]: file.text.slice(0, index) + edited + file.text.slice(index + text.length),
    });
    repo.git("commit", "--quiet", "--all", "--message", "planted");
    const { findings } = await findingsOf(repo.root, "HEAD");
    repo.git("reset", "--quiet", "--hard", "HEAD^");
    if (findings.some(({ rule }) => rule === "broken-reference")) found++;
    else console.log(`missed ${plant.kind}: ${groups.name} of ${path}, used in ${user.path}`);
    if (++planted === Number(count)) break;
  }
  if (planted > 0) console.log(`${basename(checkout)}, ${plant.kind}: ${found} of ${planted}`);
}
await runCleanUps();
