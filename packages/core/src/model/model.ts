import type { ZodType } from "zod";

export const THINKING_LEVELS = ["low", "medium", "high"] as const;

export type ThinkingLevel = (typeof THINKING_LEVELS)[number];

/** All that a review needs of a language model. */
export interface Model {
  readonly name: string;
  /** Whatever else changes the replies, such as the endpoint. It is part of every cache key. */
  readonly variant?: string;
  /** Resolves to a reply that fits the schema, or rejects with a `ModelError`. */
  generate<T>(request: ModelRequest<T>): Promise<T>;
}

export interface ModelRequest<T> {
  system: string;
  prompt: string;
  schema: ZodType<T>;
  signal?: AbortSignal;
  /** Called once for each request sent, whether or not it succeeds. */
  onCall?(tokens: TokenCounts): void;
  /** Called before waiting to try again. */
  onRetry?(retry: { delayMs: number; reason: string }): void;
}

export interface TokenCounts {
  inputTokens: number;
  outputTokens: number;
}
