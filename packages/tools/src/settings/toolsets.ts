export const TOOLSETS = ["review", "file", "graph", "assistant", "lenses"] as const;

export type Toolset = (typeof TOOLSETS)[number];

export const DEFAULT_TOOLSETS: readonly Toolset[] = ["review", "file", "graph"];
