export function logToStderr(message: string): void {
  process.stderr.write(`codelens-mcp: ${message.replace(/\p{Cc}+/gu, " ").slice(0, 1000)}\n`);
}
