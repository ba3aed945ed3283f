/**
 * HTTP for model servers. It differs from `fetch` where that would do harm: it follows no redirect,
 * which could carry a key to another server, and has no time limit, which would cut a slow model.
 */
import { Agent, type IncomingMessage, request as plainRequest } from "node:http";
import { Agent as TlsAgent, request as tlsRequest } from "node:https";
import { BlockList, isIP } from "node:net";

/** Far above any real reply: a token takes about 250 bytes of a stream. */
const MAX_REPLY_BYTES = 128 * 1024 * 1024;

/** Idle connections are dropped before the 5 s after which llama.cpp and vLLM close them. */
const POOL = { keepAlive: true, timeout: 4000, maxFreeSockets: 1024 };
const plainAgent = new Agent(POOL);
const tlsAgent = new TlsAgent(POOL);
const proxyAgents = new Map<string, Agent>();

const STALE: unknown[] = ["ECONNRESET", "EPIPE"];

const PRIVATE_NETWORKS = new BlockList();
for (const network of [
  ...["0.0.0.0/8", "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"],
  ...["100.64.0.0/10", "169.254.0.0/16", "::1/128", "fc00::/7", "fe80::/10"],
]) {
  const [address = "", bits] = network.split("/");
  PRIVATE_NETWORKS.addSubnet(address, Number(bits), isIP(address) === 6 ? "ipv6" : "ipv4");
}

/** Whether an address names this machine, or one on its own network or VPN. */
export function isLocalAddress(address: string | URL): boolean {
  const host = new URL(address).hostname.replace(/^\[|\]$/g, "");
  const family = isIP(host);
  if (family) return PRIVATE_NETWORKS.check(host, family === 6 ? "ipv6" : "ipv4");
  return !host.includes(".") || /\.(localhost|local|lan|internal|home\.arpa|ts\.net)$/.test(host);
}

/** A hosted server is reached through the proxy that HTTPS_PROXY and NO_PROXY name, if any. */
async function agentFor(url: URL, once = false): Promise<Agent | false> {
  const direct = !once && (url.protocol === "https:" ? tlsAgent : plainAgent);
  if (isLocalAddress(url)) return direct;
  const { resolveHttpProxyUrlForTarget } = await import(
    "@earendil-works/pi-ai/utils/node-http-proxy"
  );
  const proxy = resolveHttpProxyUrlForTarget(url)?.href;
  if (!proxy) return direct;
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  if (once) return new HttpsProxyAgent(proxy);
  const agent = proxyAgents.get(proxy) ?? new HttpsProxyAgent(proxy, { keepAlive: true });
  proxyAgents.set(proxy, agent);
  return agent;
}

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** On a connection of its own, so that it is never sent again as one on a stale connection is. */
  once?: boolean;
  onSent?(): void;
}

/** Resolves when the reply's headers have come. */
export async function send(url: URL, given: HttpRequest): Promise<IncomingMessage> {
  const { body, signal, once, onSent, ...options } = given;
  const agent = await agentFor(url, once);
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = (url.protocol === "https:" ? tlsRequest : plainRequest)(url, {
      ...options,
      agent,
    });
    let open: { destroy(): void } = request;
    // Not Node's `signal` option: once the reply is complete, its error reaches a socket that has
    // no listener, and ends the process.
    const abort = (): void => open.destroy();
    signal?.addEventListener("abort", abort);
    request.on("close", () => signal?.removeEventListener("abort", abort));
    request.on("error", (error: NodeJS.ErrnoException) => {
      // llama.cpp closes a connection after each stream, though it has promised to keep it.
      const wasStale = request.reusedSocket && open === request && STALE.includes(error.code);
      if (wasStale) resolve(send(url, given));
      else reject(error);
    });
    request.on("response", (reply) => {
      open = reply;
      resolve(reply);
    });
    request.end(body, onSent);
  });
}

export async function* bodyChunks(reply: IncomingMessage): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    yield chunk;
  }
}
