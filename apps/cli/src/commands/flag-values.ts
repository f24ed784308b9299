import type { Environment } from "@codelens/tools";
import { InvalidArgumentError, Option } from "commander";

/** An option that takes one of `values`, in any letter case. */
export function choiceOption(
  flags: string,
  description: string,
  values: readonly string[],
): Option {
  return new Option(flags, description).choices(values).argParser((raw) => {
    const value = raw.trim().toLowerCase();
    if (!values.includes(value)) throw new InvalidArgumentError(`Use ${values.join(", ")}.`);
    return value;
  });
}

/** A whole number, as people type one: `500000`, `500_000`, `500,000` or `500k`. */
export function wholeNumber(most: number, least = 1): (raw: string) => number {
  return (raw) => {
    const [, digits = "", unit = ""] =
      /^(\d+(?:[_,]\d{3})*)([km]?)$/.exec(raw.trim().toLowerCase()) ?? [];
    const value = Number(digits.replace(/\D/g, "")) * ({ k: 1e3, m: 1e6 }[unit] ?? 1);
    if (digits && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Use a whole number from ${least} to ${most.toLocaleString("en-US")}.`,
    );
  };
}

export function seconds(raw: string): number {
  const value = Number(raw.trim().replace(/s$/i, ""));
  if (value > 0 && value <= 3600) return value;
  throw new InvalidArgumentError("Use a number of seconds above 0 and up to 3600.");
}

/** For an option that may be repeated, or given a list with commas. */
export function collect(raw: string, earlier: string[] = []): string[] {
  return [...earlier, ...raw.split(",").map((item) => item.trim())].filter(Boolean);
}

export function folderOption(): Option {
  return new Option(
    "-C, --repo <folder>",
    "work in this repository, not the current folder",
  ).default(".", "here");
}

export function modelUrlOption(): Option {
  const help = "an OpenAI-compatible server to use in place of Gemini (env: CODELENS_MODEL_URL)";
  return new Option("--model-url <url>", help).argParser((url) => {
    // An unset shell variable must not send the code to Gemini.
    if (url.trim()) return url;
    throw new InvalidArgumentError("Give an address such as http://localhost:11434.");
  });
}

export function withModelUrl(env: Environment, url: string | undefined): Environment {
  return url ? { ...env, CODELENS_MODEL_URL: url } : env;
}
