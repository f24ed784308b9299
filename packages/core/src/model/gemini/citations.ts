import type { GroundingMetadata, Part } from "@google/genai";
import type { Citation } from "../model.js";

/** Gemini counts UTF-8 bytes within one part; a `Citation` counts characters of the whole text. */
export function readCitations(parts: Part[], grounding: GroundingMetadata = {}): Citation[] {
  const texts = parts.map((part) => (part.thought ? "" : (part.text ?? "")));
  return (grounding.groundingSupports ?? []).flatMap(
    ({ segment = {}, groundingChunkIndices = [] }) => {
      // A zero is left out of the JSON, so an absent index may still mean a later part, after thoughts.
      const index = segment.partIndex ?? texts.findIndex(Boolean);
      const bytes = Buffer.from(texts[index] ?? "").subarray(0, segment.endIndex ?? 0);
      // Streaming holds back half a character, where plain decoding would count it.
      const before = new TextDecoder().decode(bytes, { stream: true });
      if (!before) return [];
      const end = texts.slice(0, index).join("").length + before.length;
      return groundingChunkIndices.flatMap((chunk) => {
        const url = grounding.groundingChunks?.[chunk]?.web?.uri;
        return url ? [{ end, number: chunk + 1, url }] : [];
      });
    },
  );
}
