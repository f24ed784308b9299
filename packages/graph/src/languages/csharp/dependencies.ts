import {
  type Dependency,
  type Ecosystem,
  entriesOf,
  type Lock,
  type LockedManifest,
  type LockText,
  valueAt,
} from "../../manifests/ecosystem.js";
import {
  importScanner,
  SHORT_STRING,
  SLASH_COMMENT,
  TRIPLE_QUOTED,
  without,
  XML_COMMENT,
} from "../../manifests/scan-imports.js";

/** The items of one kind in a project file. */
function itemsNamed(kind: string, text: string): Dependency[] {
  const tags = without(XML_COMMENT, text).match(new RegExp(`<${kind}\\s[^<>]*`, "g")) ?? [];
  return tags.flatMap((tag) => {
    const [name, range = ""] = ["Include", "Version"].map(
      (key) => new RegExp(`\\s${key}="([^"]+)`).exec(tag)?.[1],
    );
    return name ? { name, range, isUnlocked: /Condition|\$\(/.test(tag) } : [];
  });
}

function readLock({ data: lock }: LockText, { name }: LockedManifest): Lock | undefined {
  if (!name.endsWith("proj")) return undefined;
  const frameworks = entriesOf(valueAt(lock, "dependencies"));
  const entries = frameworks.flatMap(([, packages]) => entriesOf(packages));
  const direct = (name: string) =>
    entries.flatMap(([key, entry]) =>
      key.toLowerCase() === name.toLowerCase() && valueAt(entry, "type") === "Direct"
        ? String(valueAt(entry, "requested"))
        : [],
    );
  return {
    has: ({ name, range }) =>
      direct(name).some(
        (requested) => !/^\d+\.\d+\.\d+$/.test(range) || requested.startsWith(`[${range},`),
      ),
    isDirect: (name) => direct(name).length > 0,
  };
}

/** The SDK has most of these namespaces itself. */
const IN_FRAMEWORK = /^(System|Microsoft\.(Extensions|AspNetCore|CSharp|Win32))\b/;

const familyOf = ({ name }: Dependency) => /^(Microsoft\.)?[^.]+/.exec(name)?.[0].toLowerCase();

export const nuget: Ecosystem = {
  name: "NuGet",
  manifest: /\.(csproj|props|targets)$/,
  read: (text) => itemsNamed("(?:Global)?PackageReference", text),
  isTransitive: true,
  extensions: ["cs"],
  separator: ".",
  modulesOf: ({ name }) => (IN_FRAMEWORK.test(name) ? [] : [name]),
  importsIn: importScanner(/^[ \t]*(?:global +)?using +(?:static +|\w+ *= *)?([\w.]+);/, [
    SLASH_COMMENT,
    TRIPLE_QUOTED,
    SHORT_STRING,
  ]),
  // `MediatR.Extensions` brings `MediatR`, and `Npgsql.EntityFrameworkCore` brings Microsoft's.
  mayStandIn: (kept, removed) =>
    familyOf(kept) === familyOf(removed) ||
    kept.name
      .toLowerCase()
      .replaceAll(".", "")
      .includes(removed.name.toLowerCase().replace(/^microsoft|\./g, "")),
  defines: (text, _, module) => text.includes(`namespace ${module}`),
  locks: [
    { name: "packages.lock.json", command: "dotnet restore", parse: JSON.parse, read: readLock },
  ],
};

const scanReferences = importScanner(
  /<PackageReference\s(?![^<>]*(?:\bVersion(?:Override)?=|[^/]>\s*<Version))[^<>]*?\bInclude="([^"]+)"/,
  [XML_COMMENT],
);

/** The versions that projects leave to one central file. A reference with none fails to restore. */
export const centralVersions: Ecosystem = {
  name: "NuGet central versions",
  manifest: /(^|\/)(Directory\.)?Packages\.props$/,
  read: (text) => itemsNamed("(?:PackageVersion|GlobalPackageReference)", text),
  // An imported file may have the version now.
  isStrict: (text) => !text.includes("<Import "),
  extensions: ["csproj", "fsproj", "vbproj", "props", "targets"],
  modulesOf: ({ name }) => [name],
  importsIn: scanReferences,
};
