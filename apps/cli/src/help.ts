import type { Command, Help } from "commander";

/** What most people need, in the order in which they come to it. */
const MAIN_COMMANDS = {
  "Review:": ["review", "fix", "baseline", "brief"],
  "Ask about the code:": ["impact", "search"],
  "Set up:": ["install", "hook", "init", "doctor"],
};

const EXAMPLES = {
  "codelens review": "everything that is not yet on the default branch",
  "codelens review main..feat": "a range of commits",
  "codelens review -o review.html": "one page to share",
};

/** The program's own help. It explains the main commands, and only names the others. */
export function formatProgramHelp(program: Command, help: Help): string {
  const commands = help.visibleCommands(program);
  const main = Object.values(MAIN_COMMANDS).flat();
  const describe = (name: string) => commands.find((each) => each.name() === name)?.description();
  const table = (heading: string, rows: (readonly [string, string | undefined])[]) => {
    const width = Math.max(...rows.map(([term]) => term.length));
    return [heading, ...rows.map(([term, text = ""]) => help.formatItem(term, width, text, help))];
  };
  const others = Array.from(new Set(commands.map((each) => each.helpGroup())), (group) => {
    const names = commands.filter((each) => each.helpGroup() === group).map((each) => each.name());
    return [group || "General:", names.filter((name) => !main.includes(name)).join(", ")] as const;
  });
  const options = help.visibleOptions(program);
  const sections = [
    [`Usage: ${program.name()} <command> [options]`],
    [help.boxWrap(program.description(), help.helpWidth ?? 80)],
    table("Start with:", Object.entries(EXAMPLES)),
    ...Object.entries(MAIN_COMMANDS).map(([heading, names]) =>
      table(
        heading,
        names.map((name) => [name.padEnd(8), describe(name)] as const),
      ),
    ),
    table("More commands. codelens help <command> explains any:", others),
    table(
      "Options:",
      options.map(({ flags, description }) => [flags, description] as const),
    ),
  ];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
