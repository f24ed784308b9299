/** Tests a path against several patterns, in any letter case. */
export function anyOf(...patterns: RegExp[]): (path: string) => boolean {
  const source = patterns.map((each) => each.source).join("|");
  // With the `i` flag, an expression takes twice as long to compile, and a review compiles dozens.
  const joined = new RegExp(source.replace(/(?<!\\)[A-Z]/g, (letter) => letter.toLowerCase()));
  return (path) => joined.test(path.toLowerCase());
}

export const isLockFile = anyOf(
  /\.(lock|lockb|lockfile)$/,
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json)$/,
  /(^|\/)(go\.sum|go\.work\.sum|Package\.resolved|\.terraform\.lock\.hcl)$/,
);

/** `src/dist/` may be a project's own code, and reading too much is the lesser harm. */
const OUTSIDE_SOURCE = "^(?:(?!(?:src|app|lib)/)[^/]+/)*";

/** What a bundler or a test runner wrote. `build/` and `out/` hold hand-written code as often. */
export const isBuildOutput = anyOf(
  /[.-]min\.([cm]?js|css)$|\.([cm]?[jt]s|css)\.map$/,
  /(^|\/)(\.next|\.nuxt|\.svelte-kit|__pycache__)\//,
  /(^|\/)coverage\/(lcov\.info$|lcov-report\/|clover\.xml$|coverage-final\.json$)/,
  new RegExp(`${OUTSIDE_SOURCE}dist/.*\\.([cm]?js|css|html|d\\.[cm]?ts)$`),
);

/** What a code generator wrote. Unlike build output, hand-written code refers to it. */
export const isGeneratedSource = anyOf(
  /\.pb\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$|\.(g|freezed)\.dart$|\.designer\.cs$|\.snap$/,
  /(^|\/)__generated__\//,
);

/** A program in some language, as opposed to prose, data, markup or settings. */
export const isSourceCode = anyOf(
  /\.([cm]?[jt]sx?|vue|svelte|astro|coffee|pyi?|pyx|ipynb|go|rs|rb|rake|php|lua|p[lm]|r|jl)$/,
  /\.(java|kts?|scala|groovy|clj[sc]?|cs|fs|vb|razor|swift|mm?|dart|exs?|erl|hs|mli?|elm)$/,
  /\.(c|cc|cpp|cxx|cu|h|hh|hpp|hxx|zig|nim|cr|gd|sol|pas|f90|sh|bash|zsh|psm?1|bat|cmd)$/,
  /\.(sql|proto|graphql|gql|tf)$/,
);

/** Data and stand-ins that tests read. */
export const isFixture = anyOf(/(^|\/)(_*fixtures?_*|testdata|__mocks__|__snapshots__)\//);

const hasTestName = anyOf(
  /(^|\/)(tests?|__tests__|specs?|e2e|cypress|step_definitions)\//,
  /(^|\/)(tests[_-]\w+|test[_-](e2e|unit|integration)|[\w-]+[_-](tests|e2e))\//,
  /[._-](tests?|spec)(-d)?\.\w+$|(^|\/)(test[_-][^/]*|tests?\.\w+|conftest\.py)$/,
  /\.(cy|e2e)\.\w+$|(^|\/)e2e_test_[^/]*$|\.feature$/,
);
/** Letter case tells `FooTest.java` from `Latest.java`. The folders are test projects and Gradle's source sets. */
const TEST_CLASS =
  /[a-z0-9](Tests?|IT)\.(java|kt|scala|groovy|cs|php|swift)$|[\w.]Tests\/|\.(Test|Specs)\/|(^|\/)src\/[a-z]\w*Test\//;

/** A test, or a file that only tests use. */
export const isTest = (path: string) =>
  hasTestName(path) || TEST_CLASS.test(path) || isFixture(path);

/** Where an application keeps what its users see. A folder there is named after a feature. */
export const isAmongViews = anyOf(
  /(^|\/)(views?|pages|screens|components|controllers|routes|templates|assets|static|public)\//,
  /\.(vue|svelte|astro|[jt]sx|html?|erb|s?css)$/,
);

const hasMigrationPath = anyOf(
  /(^|\/)(db|database)\/(\w*migrat(e|ions?)|changelog)\//,
  /(^|\/)(alembic|migrations)\/versions\//,
  /(^|\/)migrations\/[^/]+$/,
  // Elsewhere the word may name a feature, such as an importer. A step of a schema has a number.
  /(^|\/)migrat(e|ions?)\/([^/]+\/){0,2}(v|m|version)?_?\d+([_.-][^/]*|\/[^/]+)$/,
);

/** One step in the history of a database's schema. */
export const isMigration = (path: string) => hasMigrationPath(path) && !isAmongViews(path);

/** A `.txt` file is as often data or settings, so its name or folder has to say that it is prose. */
export const isProse = anyOf(
  /\.(md|mdx|markdown|rst|adoc|rdoc)$|(^|\/)docs?\/.*(?<!CMakeLists|requirements)\.txt$/,
  /(^|\/)(LICEN[CS]E(-[\w.-]*\d|-[a-z]+)?|NOTICE|AUTHORS|README|CHANGE(LOG|S))(\.txt)?$/,
);

/** A package manager's settings, which may hold tokens and never hold code. */
export const isRegistrySettings = (path: string) => /(^|\/)\.(npmrc|yarnrc(\.yml)?)$/i.test(path);
