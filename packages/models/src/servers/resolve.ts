/** From a server's name or address to the server, and from one of its models to what plays it. */
import { usageError } from "@lgeneral-bench/core";
import { nearestSentence } from "@lgeneral-bench/scenarios/internal";
import { knownProvider, providerNames } from "../catalogue.js";
import { isLocalAddress } from "../http.js";
import type { Endpoint, ModelSpec } from "../spec.js";
import type { Server } from "./server.js";

/** A scripted player behind a loopback server: the whole pi path, at no cost. It never counts. */
const DRY_RUN_SERVER: Server = {
  name: "dry-run",
  kind: "dry-run",
  models: [{ id: "scripted" }],
  profiles: {},
};

/** For a hosted server: one wave of a rated run. A rate limit makes the run use fewer. */
const HOSTED_GAMES_AT_ONCE = 8;

export type ModelSettings = Pick<
  ModelSpec,
  "thinking" | "tool_mode" | "context_length" | "sampling"
>;

export function isDryRun(server: Server): boolean {
  return server.kind === "dry-run";
}

/** One of `servers`, or `dry-run`, or a provider that pi knows. Sends nothing. */
export async function findServer(name: string, servers: readonly Server[]): Promise<Server> {
  const wanted = name.trim().normalize().toLowerCase();
  const own = [...servers, DRY_RUN_SERVER];
  const found = own.find((server) => server.name.toLowerCase() === wanted);
  if (found) return found.kind === "pi" ? withProviderLimit(found) : found;
  const providers = await providerNames();
  if (providers.includes(name)) {
    return withProviderLimit({ name, kind: "pi", models: [], profiles: {} });
  }
  const names = [...own.map((server) => server.name), ...providers, "dummy", "bot"];
  const nearest = nearestSentence(name, names);
  throw usageError(
    "unknown_server",
    `Unknown provider or server ${JSON.stringify(name)}. ${nearest} A server of your own must first be added to your servers (--base-url URL does it for one command).`,
  );
}

/** A custom provider of pi is often a local server. */
async function withProviderLimit(server: Server): Promise<Server> {
  const custom = (await knownProvider(providerOf(server)))?.custom;
  const addresses = [custom, ...(custom?.models ?? [])].map((place) => place?.baseUrl ?? "");
  const isLocal = addresses.some((address) => URL.canParse(address) && isLocalAddress(address));
  return isLocal ? { ...server, games_at_once: server.games_at_once ?? 1 } : server;
}

/** The first part of the names of this server's models. */
export function providerOf(server: Server): string {
  return server.provider ?? server.name;
}

/** A local server gets one game at a time unless it is told otherwise: games would slow each other. */
export function gamesAtOnce(server: Server): number {
  if (server.games_at_once) return server.games_at_once;
  if (!server.base_url) return HOSTED_GAMES_AT_ONCE;
  return server.kind !== "openai" || isLocalAddress(server.base_url) ? 1 : HOSTED_GAMES_AT_ONCE;
}

/** Undefined for a provider that pi knows, and for the dry run. */
export function endpointOf({ kind, base_url, key_env }: Server): Endpoint | undefined {
  if (kind === "pi" || kind === "dry-run" || !base_url) return undefined;
  const base = base_url.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  const needsVersion = kind !== "openai" && new URL(base).pathname === "/";
  return { kind, base_url: needsVersion ? `${base}/v1` : base, ...(key_env && { key_env }) };
}

/** The given settings over those of the server's catalogue. They make the entry; no call is made. */
export function modelSettings(
  server: Server,
  id: string,
  given: ModelSettings = {},
): ModelSettings {
  const listed = server.models.find((model) => model.id === id);
  return {
    thinking: given.thinking,
    tool_mode: given.tool_mode ?? listed?.tool_mode ?? "native",
    context_length: given.context_length ?? listed?.context_length,
    sampling: { ...listed?.sampling, ...given.sampling },
  };
}

/** What `openModel` and `checkModel` take. It may hold an address, so it is never stored or queued. */
export async function modelSpec(
  server: Server,
  { id, ...given }: { id: string } & ModelSettings,
): Promise<ModelSpec> {
  const { answers_as, upstream } = server.models.find((model) => model.id === id) ?? {};
  const spec = {
    model: `${providerOf(server)}/${id}`,
    ...modelSettings(server, id, given),
    answers_as,
    upstream,
  };
  if (server.kind === "pi") return { ...spec, key_env: server.key_env };
  return { ...spec, endpoint: endpointOf(server) ?? (await dryRunEndpoint()) };
}

let dryRun: Promise<Endpoint> | undefined;

/** Started once, on first use. It keeps no process from ending. */
function dryRunEndpoint(): Promise<Endpoint> {
  dryRun ??= import("../mock/index.js")
    .then(({ startMock }) => startMock({ keepRequests: false, unref: true }))
    .then(({ url }) => ({ kind: "openai", base_url: url }));
  return dryRun;
}
