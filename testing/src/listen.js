import { once } from "node:events";
import { onCleanUp } from "./scratch.js";

/** Starts a server on loopback until clean-up, and gives its address. */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
