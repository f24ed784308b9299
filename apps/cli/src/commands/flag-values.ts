import { InvalidArgumentError, Option } from "commander";

/** An option that takes one of `values`, in any letter case. */
export function choiceOption(
  flags: string,
  description: string,
  values: readonly string[],
): Option {
  return new Option(flags, description).choices(values).argParser((typed) => {
    const value = typed.trim().toLowerCase();
    if (!values.includes(value)) throw new InvalidArgumentError(`Use ${values.join(", ")}.`);
    return value;
  });
}

/** A whole number, as people type one: `500000`, `500_000`, `500,000` or `500k`. */
export function wholeNumber(most: number): (typed: string) => number {
  return (typed) => {
    const [, digits = "", unit = ""] =
      /^(\d+(?:[_,]\d{3})*)([km]?)$/.exec(typed.trim().toLowerCase()) ?? [];
    const value = Number(digits.replace(/\D/g, "")) * ({ k: 1e3, m: 1e6 }[unit] ?? 1);
    if (value >= 1 && value <= most) return value;
    throw new InvalidArgumentError(`Use a whole number from 1 to ${most.toLocaleString("en-US")}.`);
  };
}

export function seconds(typed: string): number {
  const value = Number(typed.trim().replace(/s$/i, ""));
  if (value > 0 && value <= 3600) return value;
  throw new InvalidArgumentError("Use a number of seconds above 0 and up to 3600.");
}

/** For an option that may be repeated, or given a list with commas. */
export function collect(typed: string, earlier: string[] = []): string[] {
  return [...earlier, ...typed.split(",").map((item) => item.trim())].filter(Boolean);
}

export function folderOption(): Option {
  return new Option(
    "-C, --repo <folder>",
    "work in this repository, not the current folder",
  ).default(".", "here");
}
