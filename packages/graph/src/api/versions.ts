import type { ChangedFile } from "@codelens/git";
import type { Package, Release } from "./public-api.js";

/** The start of a version, in the form of semver or of Python. A year is no major version. */
function parse(version = "") {
  const [, major, minor, patch = "0", rest = ""] =
    /^v?(\d{1,3})\.(\d+)(?:\.(\d+))?(.*)$/.exec(version) ?? [];
  // Release tools leave `0.0.0-development` and the like in place of the real one.
  if (major === undefined || version.startsWith("0.0.0-")) return undefined;
  const isEarly = /^(-|\.?(a|b|rc|dev))/.test(rest);
  return { major: Number(major), minor: Number(minor), patch: Number(patch), isEarly };
}

/** The release that a breaking change calls for, and whether the change provides for it. */
export function releaseOf(found: Package, files: readonly ChangedFile[]): Release {
  if (found.release) return found.release;
  const { name, oldVersion, newVersion } = found;
  const [old, now] = [parse(oldVersion), parse(newVersion)];
  const bump = old?.major === 0 ? "minor" : "major";
  const provided = (advice: string): Release => ({ bump, isBumped: true, advice });

  if (old && now && (now.major > old.major || (bump === "minor" && now.minor > old.minor)))
    return provided(`The change already raises the version to ${newVersion}, which is enough.`);
  if (old?.isEarly && old.patch === 0 && (bump === "minor" || old.minor === 0))
    return provided(`${oldVersion} already leads up to a ${bump} release, which is enough.`);
  if (declaredBumps(name, files).some((each) => each === "major" || each === bump))
    return provided(`A changeset already asks for a ${bump} release, which is enough.`);
  const next = old && (bump === "minor" ? `0.${old.minor + 1}.0` : `${old.major + 1}.0.0`);
  const advice = `It needs a ${bump} release${next ? `: ${next}, after ${oldVersion}` : ""}.`;
  return { bump, isBumped: false, advice };
}

function declaredBumps(name: string, files: readonly ChangedFile[]): string[] {
  return files
    .filter(({ path }) => /(^|\/)\.changeset\/[^/]+\.md$/.test(path))
    .flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines))
    .flatMap(({ kind, text }) => {
      const [, named, bump = ""] = /^["']?([^"':]+)["']?:\s*(\w+)/.exec(text) ?? [];
      return kind === "added" && named === name ? bump : [];
    });
}
