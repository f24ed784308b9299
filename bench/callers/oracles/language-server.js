import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { fail, repoPath } from "./checkout.js";

function readMessages(stream, handle) {
  let buffer = Buffer.alloc(0);
  stream.on("data", (chunk) => {
    buffer = Buffer.concat([buffer, chunk]);
    for (;;) {
      const start = buffer.indexOf("\r\n\r\n") + 4;
      if (start < 4) return;
      const end = start + Number(/Content-Length: (\d+)/i.exec(buffer.subarray(0, start))[1]);
      if (buffer.length < end) return;
      handle(JSON.parse(buffer.subarray(start, end)));
      buffer = buffer.subarray(end);
    }
  });
}

/** A client over stdio. Any error ends the run, since a gap would pass for "no callers". */
export async function startServer({
  command,
  args = [],
  root,
  advice,
  settings,
  capabilities,
  onNotice,
}) {
  const child = spawn(command, args, { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
  const died = (why) => fail(`${command} stopped (${why}). ${advice}`);
  child.on("error", died).on("exit", died);

  function send(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }
  const waiting = new Map();
  let lastId = 0;
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params });
    });
  readMessages(child.stdout, ({ id, method, params, result, error }) => {
    if (error) fail(`${command}: ${error.message}`);
    if (id === undefined) return onNotice?.(method, params);
    if (method) return send({ id, result: null });
    waiting.get(id)(result);
    waiting.delete(id);
  });

  const rootUri = pathToFileURL(root).href;
  await request("initialize", {
    processId: process.pid,
    rootUri,
    workspaceFolders: [{ uri: rootUri, name: "checkout" }],
    initializationOptions: settings,
    capabilities: capabilities ?? {},
  });
  send({ method: "initialized", params: {} });

  const document = (path) => ({ uri: pathToFileURL(join(root, path)).href });
  return {
    notify: (method, params) => send({ method, params }),
    open(path, languageId) {
      const text = readFileSync(join(root, path), "utf8");
      const textDocument = { ...document(path), languageId, version: 1, text };
      send({ method: "textDocument/didOpen", params: { textDocument } });
    },
    close(path) {
      send({ method: "textDocument/didClose", params: { textDocument: document(path) } });
    },
    symbols: (path) => request("textDocument/documentSymbol", { textDocument: document(path) }),
    /** Where the name at `line` (from 1) and `column` (from 0, in UTF-16) is defined. */
    async definitions({ path, line, column }) {
      const found = await request("textDocument/definition", {
        textDocument: document(path),
        position: { line: line - 1, character: column },
      });
      return [found ?? []].flat().map(({ uri, range }) => ({
        path: repoPath(root, fileURLToPath(uri)),
        line: range.start.line + 1,
        column: range.start.character,
      }));
    },
    async stop() {
      child.off("exit", died);
      await request("shutdown");
      send({ method: "exit" });
    },
  };
}
