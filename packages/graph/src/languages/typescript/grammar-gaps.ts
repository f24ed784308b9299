// Valid code that the grammar misreads or rejects. Every rewrite keeps each position.

const blank = (text: string) => text.replace(/./g, " ");
/** A name of the same length that is no keyword. */
const plainName = (text: string) => text.replace(/./g, "_");

/** Rewrites what the grammar would misread with no error, or on which it would lose an import. */
export function prepare(text: string, grammar: string): string[] {
  const plain = text
    .replace(/^export type \*/gm, "export      *")
    // `f<typeof import("a")>()` reads as a comparison with nothing.
    .replace(
      /(?<=<\s{0,40}typeof )import\(['"][^'"\n]{1,200}['"]\)(?=\s{0,40}>\([)\r\n])/g,
      plainName,
    )
    .replace(
      /(from ['"][^'"\n]{1,200}['"])( (?:with|assert) \{[^}\n]{0,100}\})/g,
      (_, from, attributes) => from + blank(attributes),
    );
  const mayHaveSignatures = grammar === "typescript" && /\n[ \t]{1,40}</.test(plain);
  return [mayHaveSignatures ? separateCallSignatures(plain) : plain];
}

/** With no semicolon before it, `<T>(a: T): T` reads as type arguments of the line above. */
function separateCallSignatures(text: string): string {
  let isAfterType = false;
  const lines = text.split("\n").map((line) => {
    const code = line.trim();
    if (code === "" || /^(\/[/*]|\*)/.test(code)) return line;
    const starts = isAfterType && /^\s+<(?:$|\s|const |[A-Z]\w*(?: extends | =|,|>\())/.test(line);
    isAfterType = /(?:[\w\])}]|(?<!=)>)$/.test(code);
    return starts ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}

/** Modifiers and type arguments that say nothing about names. */
const DISPENSABLE = [
  // Variance, as in `<in out T>`.
  /(?<=(?:[<,]|\*\/)\s{0,80})(?:in out|in|out)(?= [A-Z_]\w*\s{0,80}(?:[,>=]|extends\b))/g,
  /(?<=\b(?:static|override|abstract) )accessor(?= [#\w])/g,
  /(?<=^import )(?:defer(?= \*)|source(?= [\w$]+ from\b))/gm,
  // On a tagged template.
  /(?<=[\w)])<[^<>`]{1,400}(?:<[^<>`]{1,200}>[^<>`]{0,200})?>(?=`)/g,
];

/** What stands where a name may, and is taken for a keyword or an operator. */
const NAMES = [
  // A type from a module, as in `import("a").B[]`. In code, a member of the promise would follow.
  /\bimport\((['"])[^'"\n]{1,200}\1\)(?=\.(?!then\b|catch\b|finally\b))/g,
  // A key or a label of a tuple.
  /(?<=(?:[[,{;]|\.\.\.|^)[ \t]{0,80})(?:any|boolean|never|number|object|string|symbol|unknown|void|abstract|accessor|in(?:stanceof)?(?:[\d_$]\w*)?)(?=\??:)/gm,
  /\b(?:using|abstract|unique|keyof|infer|readonly|asserts)(?=[.,;)]| (?:[-+*/=<>?|&]|is ))|\busing(?=\()/g,
  /(?<=\bimport )type(?= from ['"])|(?<=[{,] ?)type(?= ?[,}])/g,
  /\0/g,
];

/** In JSX, an ampersand that starts no entity. One in a type has a type's name or a bracket after it. */
const AMPERSAND =
  /(?<![&\s])&(?![&=\s]|#?\w{1,30};)|(?<=>[^<>{}=;]{0,200}\s)&(?=\s[^<>{}=;]{0,200}[<{])|(?<=\w="[^"\n]{0,200})&/g;

/** Rewrites what the grammar rejects. It is tried only after an error, so it may be bolder than `prepare`. */
export function repair(text: string, grammar: string): string {
  let plain = text
    .replace(/(?<=\bfor (?:await )?\()(?:await )?using(?= [\w$]+ of )/g, (all) =>
      "const".padEnd(all.length),
    )
    .replace(/(?<=^[ \t]{1,40})global(?= \{)/gm, blank)
    .replace(/(?<=^export )default function ?(?=[(<].*\): [^{\n]*;$)/gm, (all) =>
      "function _".padEnd(all.length),
    );
  for (const pattern of DISPENSABLE) plain = plain.replace(pattern, blank);
  for (const pattern of NAMES) plain = plain.replace(pattern, plainName);
  // `|` parses wherever `&` does, and in JSX too.
  return grammar === "tsx" ? plain.replace(AMPERSAND, "|") : plain;
}
