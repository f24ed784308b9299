import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

export interface HttpOptions {
  host: string;
  port: number;
  token?: string;
  allowedHosts: string[];
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Why a request is refused. A web page can reach loopback too, but cannot forge these headers. */
export function refusalOf(
  headers: IncomingHttpHeaders,
  { host, token, allowedHosts }: HttpOptions,
) {
  const isKnown = (name = "") =>
    isLoopback(name) || [host.toLowerCase(), ...allowedHosts].includes(name);
  const named = /^(\[[\da-f:]+\]|[\w.-]+)(:\d+)?$/i.exec(headers.host ?? "")?.[1]?.toLowerCase();
  // DNS rebinding needs a host name, so off loopback any bare IP address is accepted.
  const isAddress = !isLoopback(host) && /^(\[|\d+(\.\d+){3}$)/.test(named ?? "");
  if (!isKnown(named) && !isAddress) {
    return { status: 403, message: "This Host is not allowed. Name it in --allowed-hosts." };
  }
  const { origin } = headers;
  if (origin !== undefined && !(URL.canParse(origin) && isKnown(new URL(origin).hostname))) {
    return {
      status: 403,
      message: "This Origin is not allowed. Name its host in --allowed-hosts.",
    };
  }
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (token && !timingSafeEqual(digest(given), digest(token))) {
    return { status: 401, message: "Send CODELENS_HTTP_TOKEN as Authorization: Bearer." };
  }
  return undefined;
}

const digest = (text: string) => hash("sha256", text, "buffer");
