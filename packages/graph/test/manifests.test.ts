import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const npm = (dependencies, rest = {}) => json({ private: true, dependencies, ...rest });
const npmLock = (dependencies, others = {}) =>
  json({
    packages: {
      "": { dependencies },
      ...Object.fromEntries(
        Object.entries(dependencies).map(([name, range]) => [
          `node_modules/${name}`,
          { version: range.slice(1), ...others[name] },
        ]),
      ),
    },
  });
const pyproject = (...names) =>
  `[project]\nname = "shop"\ndependencies = ${JSON.stringify(names)}\n`;
const cargo = (...names) => `[package]\nname = "shop"\n\n[dependencies]\n${names.join("\n")}\n`;
const pom = (...names) =>
  names
    .map((name) =>
      name.replace(
        /(.*):(.*)/,
        "<dependency><groupId>$1</groupId><artifactId>$2</artifactId></dependency>\n",
      ),
    )
    .join("");
const item = (kind, name, rest = "") => `<${kind} Include="${name}"${rest} />\n`;

/** Each case is a folder of one repository. A pair is a file before and after. */
function repoOf(cases) {
  const side = (at) =>
    Object.fromEntries(
      Object.entries(cases).flatMap(([name, files]) =>
        Object.entries(files).map(([path, text]) => [
          `${name}/${path}`,
          Array.isArray(text) ? text[at] : text,
        ]),
      ),
    );
  return createRepo(side(0)).write(side(1));
}

async function findingsIn(repo, selector = { base: "HEAD" }) {
  const { findings, gaps } = await openChangeGraph(await captureChange(repo.root, selector));
  expect(gaps).toEqual([]);
  return findings.map(({ rule, file, line }) => `${file}:${line} ${rule}`).sort();
}

describe("a removed dependency", () => {
  const both = { left: "^1.0.0", pad: "^1.0.0" };
  const one = { left: "^1.0.0" };
  const locked = {
    "package.json": [npm(both), npm(one)],
    "package-lock.json": [npmLock(both), npmLock(one)],
  };
  const brought = { left: { dependencies: { pad: "^1.0.0" } } };
  const goMod = (...names) =>
    `module shop\n\ngo 1.22\n\nrequire (\n${names.map((name) => `\t${name} v1.0.0\n`).join("")})\n`;

  it("is broken where nothing else can supply it, and a leftover where something may", async () => {
    const found = await findingsIn(
      repoOf({
        npm: {
          ...locked,
          "a.js": '// import "pad";\r\nimport pad from "pad/start";\r\n',
          "b.vue": '<script>\nimport("pad");\n</script>\n',
        },
        hoisted: {
          ...locked,
          "package-lock.json": [npmLock(both, brought), npmLock(one, brought)],
          "a.js": 'require("pad");\n',
        },
        python: {
          "requirements/base.txt": ["PyYAML==6.0\nflask\n", "flask\n"],
          "a.py": "import os, yaml\n",
        },
        go: {
          "go.mod": [goMod("x.io/a", "x.io/a/v2"), goMod("x.io/a/v2")],
          "a.go": 'package a\n\nimport (\n\t"x.io/a/v2"\n\told "x.io/a/b"\n)\n',
        },
        nested: {
          "go.mod": [goMod("x.io/a", "x.io/a/s3"), goMod("x.io/a")],
          "a.go": 'package a\n\nimport "x.io/a/s3"\n',
        },
        both: {
          "go.mod": [goMod("x.io/a", "x.io/a/s3"), goMod()],
          "a.go": 'package a\n\nimport "x.io/a/s3"\n',
        },
        macro: {
          "Cargo.toml": [cargo('anyhow = "1"'), cargo()],
          "src/lib.rs": "use anyhow::{anyhow, Result};\n",
        },
        value: {
          "package.json": [npm({ wide: "1" }), npm({ "@types/wide": "1" })],
          "a.ts": 'import { Wide } from "wide";\nnew Wide();\n',
        },
        parent: {
          "Cargo.toml": [cargo('time = "1"'), cargo()],
          "src/worker.rs": "use super::*;\nfn a(b: time::Duration) {}\n",
        },
        rust: {
          "Cargo.toml": [cargo('serde-json = "1"'), cargo()],
          "src/lib.rs": "fn a() {\n    serde_json::json!(1);\n}\n",
        },
        crates: {
          "Cargo.toml": ['[workspace.dependencies]\nlog = "1"\n', "[workspace.dependencies]\n"],
          "a/Cargo.toml": cargo("log.workspace = true"),
        },
        ruby: {
          Gemfile: ['gem "http_party"\n', "\n"],
          "Gemfile.lock": "",
          "a.rb": "HttpParty.get(1)\n",
        },
        php: {
          "composer.json": [json({ require: { "acme/mail-box": "^1" } }), "{}"],
          "a.php": "<?php\nuse Acme\\MailBox\\Box;\n",
        },
        maven: {
          "pom.xml": [pom("com.google.guava:guava"), "\n"],
          "A.java": "import com.google.common.base.Joiner;\n",
        },
        gradle: {
          "gradle/libs.versions.toml": [
            '[libraries]\nok = "a:b:1"\nok-io = "a:c:1"\n',
            '[libraries]\nok = "a:b:1"\n',
          ],
          "build.gradle": "implementation libs.ok\nimplementation libs.ok.io\n",
        },
        nuget: {
          "A.csproj": [item("PackageReference", "Dapper"), "\n"],
          "A.cs": "using Dapper;\n",
        },
        central: {
          "Directory.Packages.props": [item("PackageVersion", "Polly", ' Version="1"'), "\n"],
          "a/A.csproj": item("PackageReference", "Polly"),
          "b/B.csproj": item("PackageReference", "Polly", ' VersionOverride="1"'),
        },
      }),
    );
    expect(found).toEqual([
      "both/a.go:3 broken-reference",
      "central/a/A.csproj:1 broken-reference",
      "crates/a/Cargo.toml:5 broken-reference",
      "go/a.go:5 broken-reference",
      "gradle/build.gradle:2 broken-reference",
      "hoisted/a.js:1 leftover-name",
      "macro/src/lib.rs:1 broken-reference",
      "maven/A.java:1 leftover-name",
      "nested/a.go:3 broken-reference",
      "npm/a.js:2 broken-reference",
      "npm/b.vue:2 broken-reference",
      "nuget/A.cs:1 leftover-name",
      "parent/src/worker.rs:2 leftover-name",
      "php/a.php:2 leftover-name",
      "python/a.py:1 leftover-name",
      "ruby/a.rb:1 leftover-name",
      "rust/src/lib.rs:2 broken-reference",
      "value/a.ts:1 leftover-name",
    ]);
  });

  it("is not reported where the import still works, or may fail", async () => {
    const dropped = { "package.json": [npm(both), npm(one)] };
    const found = await findingsIn(
      repoOf({
        workspace: {
          "package.json": [npm(one), npm(both)],
          "a/package.json": [npm(both), npm(one)],
          "a/a.js": 'import "pad";\n',
        },
        member: { ...dropped, "a/package.json": npm(both), "a/a.js": 'import "pad";\n' },
        optional: {
          ...dropped,
          "a.js":
            'try {\n  require("pad");\n} catch {}\nconst text = `import "pad"`;\nimport "pad-end";\n',
        },
        types: {
          "package.json": [npm(both), npm({ "@types/pad": "1" })],
          "a.ts": 'import type { Pad } from "pad";\n',
          "b.ts": 'import {\n  type size,\n  Pad,\n} from "pad";\nexport let a: Array<Pad>;\n',
        },
        merged: {
          "go.mod": [goMod("x.io/a", "x.io/a/s3"), goMod("x.io/a").replace("v1.0", "v1.1")],
          "a.go": 'package a\n\nimport "x.io/a/s3"\n',
        },
        aliased: {
          ...dropped,
          "a.js": 'import "pad";\n',
          "vite.config.js": 'export default { alias: { pad: "left" } };\n',
        },
        builtin: { "package.json": [npm({ path: "1" }), npm({})], "a.js": 'import "path";\n' },
        fork: {
          "pyproject.toml": [
            pyproject("psycopg2", "pillow"),
            pyproject("psycopg2-binary", "pillow-simd"),
          ],
          "a.py": "import psycopg2\nfrom PIL import Image\n",
        },
        guarded: {
          "pyproject.toml": [pyproject("ujson", "dataclasses"), pyproject()],
          "a.py": "import dataclasses\ntry:\n    import ujson\nexcept ImportError:\n    pass\n",
        },
        copied: { "requirements.txt": ["six\n", "\n"], "six.py": "", "a.py": "import six\n" },
        moved: {
          "requirements.txt": ["rich\n", "\n"],
          "setup.py": 'setup(install_requires=["rich>=1"])\n',
          "a.py": "import rich\n",
        },
        rust: {
          "Cargo.toml": [cargo('time = "1"'), cargo()],
          "src/lib.rs": "use std::time;\nfn a(_: time::Instant) {}\n",
        },
        ruby: {
          Gemfile: ['gem "rack"\ngem "rails"\n', 'gem "rails"\n'],
          "Gemfile.lock": "GEM\n  specs:\n    rails (8.0.0)\n      rack\n\nDEPENDENCIES\n  rails\n",
          "a.rb": "Rack::Utils.escape(1)\n",
        },
        maven: {
          "pom.xml": [pom("io.ktor:ktor-core", "io.ktor:ktor-cio"), pom("io.ktor:ktor-cio")],
          "A.java": "import io.ktor.Client;\n",
        },
      }),
    );
    expect(found).toEqual([]);
  });
});

describe("stale-lock-file", () => {
  const raised = { "package.json": [npm({ pad: "^1.0.0" }), npm({ pad: "^2.0.0" })] };
  const pnpmLock = (folder) =>
    `importers:\n\n  ${folder}:\n    dependencies:\n      pad:\n        specifier: ^1.0.0\n        version: 1.0.0\n\npackages:\n`;

  it("reads each kind of lock", async () => {
    const found = await findingsIn(
      repoOf({
        npm: { ...raised, "package-lock.json": npmLock({ pad: "^1.0.0" }) },
        pnpm: {
          "a/package.json": [npm({ pad: "^1.0.0" }), npm({})],
          "pnpm-lock.yaml": pnpmLock("a").replaceAll("\n", "\r\n"),
        },
        yarn: { ...raised, "yarn.lock": 'pad@^1.0.0:\n  version "1.0.0"\n' },
        bun: {
          ...raised,
          "bun.lock": json({
            workspaces: { "": { dependencies: { pad: "^1.0.0" } } },
            packages: { pad: ["pad@1.0.0"] },
          }),
        },
        uv: {
          "pyproject.toml": [pyproject("rich>=1"), pyproject("rich>=2")],
          "uv.lock":
            '[[package]]\nname = "shop"\nsource = { virtual = "." }\nmetadata.requires-dist = [{ name = "rich", specifier = ">=1" }]\n',
        },
        pipenv: { Pipfile: ["[packages]\n", '[packages]\nrich = "*"\n'], "Pipfile.lock": "{}" },
        go: {
          "go.mod": ["module a\nrequire x.io/a v1.0.0\n", "module a\nrequire x.io/a v1.1.0\n"],
          "go.sum": "x.io/a v1.0.0 h1:a\n",
        },
        cargo: {
          "Cargo.toml": [cargo('log = "0.3"'), cargo('log = "0.4"')],
          "Cargo.lock":
            '[[package]]\nname = "shop"\ndependencies = ["log"]\n[[package]]\nname = "log"\nversion = "0.3.1"\n',
        },
        ruby: {
          Gemfile: ['gem "rack"\n', 'gem "rack", "~> 3.0"\n'],
          "Gemfile.lock": "DEPENDENCIES\n  rack\n",
        },
        php: { "composer.json": ["{}", json({ require: { "a/b": "^1" } })], "composer.lock": "{}" },
        nuget: {
          "A.csproj": ["\n", item("PackageReference", "Polly")],
          "packages.lock.json": "{}",
        },
        "ok-range": {
          "package.json": [npm({ pad: "^1.2.0" }), npm({ pad: "^1.1.0" })],
          "package-lock.json": npmLock({ pad: "^1.2.0" }),
        },
        "ok-caught-up": { ...raised, "package-lock.json": npmLock({ pad: "^2.0.0" }) },
        "ok-abandoned": { ...raised, "package-lock.json": npmLock({ other: "^1.0.0" }) },
        "ok-two-locks": {
          ...raised,
          "package-lock.json": npmLock({ pad: "^2.0.0" }),
          "pnpm-lock.yaml": pnpmLock("."),
        },
        "ok-no-member": {
          "b/package.json": raised["package.json"],
          "pnpm-lock.yaml": pnpmLock("a"),
        },
        "ok-no-lock": raised,
      }),
    );
    expect(found.map((each) => each.replace(/\/.* /, " "))).toEqual(
      "bun cargo go npm nuget php pipenv pnpm ruby uv yarn"
        .split(" ")
        .map((name) => `${name} stale-lock-file`),
    );
  });

  it("takes the lock from the reviewed side, whatever paths are reviewed", async () => {
    const repo = repoOf({
      a: { ...raised, "package-lock.json": ["^1.0.0", "^2.0.0"].map((pad) => npmLock({ pad })) },
    });
    repo.git("add", "a/package.json");
    expect(await findingsIn(repo, { staged: true })).toEqual(["a/package.json:4 stale-lock-file"]);
    expect(await findingsIn(repo, { base: "HEAD", paths: ["a/package.json"] })).toEqual([]);
  });
});
