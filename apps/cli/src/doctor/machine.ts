import { listSome } from "@codelens/findings";
import { gitVersion } from "@codelens/git/repository";
import { checkInstall } from "@codelens/graph/indexed";
import { type Check, failed, passed } from "./check.js";

export async function checkMachine(): Promise<Check[]> {
  const [git, install] = await Promise.all([gitVersion(), checkInstall()]);
  const [sqlite, ...grammars] = install.checks;
  const broken = grammars.filter(({ ok }) => !ok);
  const reinstall = install.recovery.join(" ");
  return [
    checkVersion("Node", process.version, [20, 19], "https://nodejs.org"),
    checkVersion("git", git, [2, 31], "https://git-scm.com"),
    broken.length === 0
      ? passed("Grammars", `All ${grammars.length} load.`)
      : failed(
          "Grammars",
          `Cannot load ${listSome(broken.map((each) => each.package))}: ${broken[0]?.error}`,
          reinstall,
        ),
    sqlite?.ok
      ? passed("SQLite", "It loads, with full-text search.")
      : failed("SQLite", `Reviews work, but the index does not: ${sqlite?.error}`, reinstall),
  ];
}

function checkVersion(
  name: string,
  said: string | undefined,
  least: [major: number, minor: number],
  site: string,
): Check {
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(said ?? "") ?? [];
  const fix = `Install ${name} ${least.join(".")} or later, from ${site}.`;
  if (!version) return failed(name, "It is not on PATH.", fix);
  const isOld = (Number(major) - least[0] || Number(minor) - least[1]) < 0;
  return isOld ? failed(name, `${version} is too old.`, fix) : passed(name, version);
}
