import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** An esbuild plugin that gathers the licences of bundled packages, as those licences require. */
export function licenceNotices(target) {
  return {
    name: "licence-notices",
    setup(build) {
      build.onEnd(({ metafile }) => {
        const inputs = Object.keys(metafile?.inputs ?? {});
        const folders = inputs.flatMap(
          (path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
        );
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, [...new Set(folders)].sort().map(noticeOf).join("\n\n"));
      });
    },
  };
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)(\.\w+)?$/i.test(file));
  return [`===== ${name} ${version} (${license}) =====`, ...texts.map(read)].join("\n\n");
}
