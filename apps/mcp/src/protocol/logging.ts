import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  type LoggingLevel,
  LoggingLevelSchema,
  SetLevelRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";

export type Log = (level: LoggingLevel, logger: string, message: string) => void;

/** Until the client sets a level it is `info`, where the SDK would send everything. */
export function serveLogging(server: Server): Log {
  const rank = (level: LoggingLevel) => LoggingLevelSchema.options.indexOf(level);
  let least: LoggingLevel = "info";
  server.setRequestHandler(SetLevelRequestSchema, ({ params }) => {
    least = params.level;
    return {};
  });
  return (level, logger, data) => {
    if (rank(level) >= rank(least))
      server.sendLoggingMessage({ level, logger, data }).catch(() => {});
  };
}
