import { isAscii, isUtf8 } from "node:buffer";
import { decodeText } from "@codelens/git/internal";

interface Editable {
  bytes: Buffer;
  /** Whether the text can be put in without harm to it or to the rest. */
  canHold(text: string): boolean;
  /** The edited bytes in the file's own encoding, with its BOM. */
  encode(edited: Uint8Array): Uint8Array;
}

/** UTF-16 is edited as UTF-8. Any other encoding is unknown, so its bytes stay and it takes only ASCII. */
export function asUtf8(original: Buffer): Editable {
  const bom = original.toString("hex", 0, 2);
  if (bom !== "fffe" && bom !== "feff") {
    const isValid = isUtf8(original);
    const canHold = (text: string) => isValid || isAscii(Buffer.from(text));
    return { bytes: original, canHold, encode: (edited) => edited };
  }
  function encode(edited: Uint8Array): Buffer {
    const little = Buffer.from(`\uFEFF${Buffer.from(edited)}`, "utf16le");
    return bom === "fffe" ? little : little.swap16();
  }
  const bytes = Buffer.from(decodeText(original));
  const isValid = encode(bytes).equals(original);
  return { bytes, canHold: () => isValid, encode };
}
