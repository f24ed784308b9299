import { createServer } from "node:http";
import { connect } from "node:net";
import { listen } from "./listen.js";
import { onCleanUp } from "./scratch.js";

/** An HTTP proxy that tunnels to loopback only, and records where it was asked to go. */
export async function startProxy() {
  const targets = [];
  const server = createServer().on("connect", (request, client) => {
    targets.push(request.url);
    const port = Number(request.url.split(":")[1]);
    const upstream = connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
      client.pipe(upstream).pipe(client);
    });
    for (const socket of [client, upstream]) {
      socket.on("error", () => socket.destroy());
      onCleanUp(() => socket.destroy());
    }
  });
  return { url: await listen(server), targets };
}
