/** On the cautious side for code, whose line numbers and symbols make short tokens. */
export const BYTES_PER_TOKEN = 3.5;
/** The tokenizers of small models do worse, and a request that is too long fails. */
export const BYTES_PER_SMALL_TOKEN = 3;

export const estimateTokens = (bytes: number) => Math.ceil(bytes / BYTES_PER_TOKEN);
