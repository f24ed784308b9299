import { count } from "@codelens/findings";
import { graphTool } from "./graph-tool.js";
import { graphSize, mermaid, upTo } from "./inputs.js";

const someOf = ({ size, members }: { size: number; members: { path: string }[] }) =>
  `${count(size, "file")}: ${members
    .slice(0, 3)
    .map(({ path }) => `\`${path}\``)
    .join(", ")}${size > 3 ? ", …" : ""}`;

export const overview = graphTool({
  name: "cl_overview",
  description:
    "See the shape of the repository. It gives groups of files that belong together, hubs, the links between groups, and import cycles.",
  input: { limit: upTo(50, 10), ...graphSize, mermaid },
  command: { name: "overview", arguments: [] },
  async ask(index, input, wait) {
    const result = await index.overview(input, wait);
    const { overviewToMermaid } = await import("@codelens/graph/indexed");
    return { ...result, mermaid: input.mermaid ? overviewToMermaid(result) : undefined };
  },
  limits: ["limit"],
  // The files that `maxNodes` leaves out are in no list.
  omitted: ({ omitted }) => ({ ...omitted, files: 0 }),
  view: ({ counts, communities, hubs, bridges, cycles, note, mermaid: diagram }) => [
    {
      heading: `${count(counts.nodes, "linked file")} in ${count(counts.communities, "group")}, with ${count(counts.cycles, "cycle")}`,
    },
    {
      title: "Largest groups",
      list: communities.map((group) => `Group ${group.id}, ${someOf(group)}`),
    },
    {
      title: "Hubs",
      list: hubs.map(
        ({ path, inDegree, outDegree }) => `\`${path}\`, used by ${inDegree}, uses ${outDegree}`,
      ),
    },
    {
      title: "Between groups",
      list: bridges.map(
        (each) =>
          `Group ${each.fromCommunity} uses group ${each.toCommunity} in ${count(each.edgeCount, "link")}, such as to \`${each.toPath}\``,
      ),
    },
    { title: "Cycles", list: cycles.map(someOf) },
    ...(diagram ? [{ code: diagram, language: "mermaid" }] : []),
    { text: note },
  ],
});
