/** Checks what a run needs, and says how to mend what is broken. */
import { usageError } from "@lgeneral-bench/core";
import { launchEngine } from "@lgeneral-bench/launcher";
import { checkModel, loadPrices } from "@lgeneral-bench/models";
import {
  FaultError,
  findServer,
  LOCAL_SERVER,
  listKeys,
  type ModelSettings,
  modelSpec,
  type Patience,
  parseModelName,
  requireModel,
  serverFromFlags,
} from "@lgeneral-bench/models/internal";
import {
  discoverModels,
  gamesAtOnce,
  readServers,
  type Server,
  serversPath,
} from "@lgeneral-bench/models/servers";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { listScenarios } from "@lgeneral-bench/scenarios/node";
import type { LocalOptions } from "./run/types.js";

interface Finding {
  status: "ok" | "warning" | "failed";
  message: string;
  /** Of a failure. */
  code?: string;
}

export interface SetupCheck extends Finding {
  name: string;
}

export interface SetupOptions extends Pick<LocalOptions, "endpoint"> {
  /** A results folder, whose prices count. */
  dir?: string;
  /** A folder of LGeneral's data. */
  data?: string;
  /** Each is sent a small request. The default is every model that the servers file lists. */
  models?: readonly string[];
  settings?: ModelSettings;
  patience?: Partial<Patience>;
  onCheck?(check: SetupCheck): void;
}

export interface SetupReport {
  ok: boolean;
  checks: SetupCheck[];
  /** Those that were tried. */
  models: readonly string[];
  /** A check failed because of what was asked for, such as a misspelt name. */
  wrongUsage: boolean;
}

const LISTED_MODELS = 8;

/** Checks the engine, the game data, the keys, the servers and the models, one after another. */
export async function checkSetup(options: SetupOptions = {}): Promise<SetupReport> {
  const { endpoint, models: named } = options;
  const checks: SetupCheck[] = [];
  let wrongUsage = false;

  async function check(name: string, examine: () => Promise<Finding>): Promise<void> {
    const finding = await examine().catch((error: Error & { code?: string; usage?: true }) => {
      if (!error.code) throw error;
      wrongUsage ||= error.usage === true;
      return { status: "failed" as const, message: error.message, code: error.code };
    });
    checks.push({ name, ...finding });
    options.onCheck?.({ name, ...finding });
  }

  let servers = endpoint ? [await serverFromFlags(endpoint)] : [];
  await check("engine", checkEngine);
  await check("game data", () => checkData(options.data));
  await check("keys", checkKeys);
  await check("servers file", async () => {
    const own = await readServers();
    if (!endpoint) servers = own;
    return { status: "ok", message: `${own.length} in ${serversPath()}` };
  });
  const inUse = (server: Server): boolean =>
    server.base_url !== undefined &&
    (named?.some((name) => name.startsWith(`${server.name}/`)) ?? true);
  for (const server of servers.filter(inUse)) {
    await check(`server ${server.name}`, () => checkServer(server));
  }
  const listed = servers.flatMap((server) => server.models.map(({ id }) => `${server.name}/${id}`));
  const models = named ?? listed;
  for (const name of models) await check(name, () => checkNamedModel(name, servers, options));

  return { ok: checks.every(({ status }) => status !== "failed"), checks, models, wrongUsage };
}

async function checkEngine(): Promise<Finding> {
  const scenario = bundledScenario("Benchmark");
  const engine = await launchEngine({ scenario, controls: ["remote", "cpu"] });
  try {
    await engine.client("spectator").state();
    return { status: "ok", message: `starts and answers, under Node ${process.versions.node}` };
  } finally {
    await engine.stop();
  }
}

async function checkData(data: string | undefined): Promise<Finding> {
  const { scenarios, broken, missing } = await listScenarios({ data });
  const lines = [
    `${scenarios.length} scenarios, with all that the ladder needs`,
    ...missing.map(({ set, remedy }) => `${set} is optional and not installed: ${remedy}`),
    ...broken.map(({ name, error }) => `${name} cannot be read: ${error}`),
  ];
  return { status: broken.length > 0 ? "warning" : "ok", message: lines.join("\n") };
}

async function checkKeys(): Promise<Finding> {
  const keys = (await listKeys()).map(({ provider, source }) => `${provider} (${source})`);
  const none =
    "none; a hosted model needs its usual variable, such as OPENAI_API_KEY, or a pi login";
  return { status: "ok", message: keys.join(", ") || none };
}

async function checkServer(server: Server): Promise<Finding> {
  const facts = `${server.kind} at ${server.base_url}, ${gamesAtOnce(server)} at once`;
  try {
    const ids = (await discoverModels(server)).map(({ id }) => id);
    const shown = [...ids.slice(0, LISTED_MODELS), ...(ids.length > LISTED_MODELS ? ["…"] : [])];
    return { status: "ok", message: `${facts}; chat models (${ids.length}): ${shown.join(", ")}` };
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    // A server need not list its models.
    const status = error.code === "bad_address" ? "warning" : "failed";
    return { status, code: error.code, message: `${facts}; no list of models. ${error.message}` };
  }
}

async function checkNamedModel(
  name: string,
  servers: Server[],
  { settings = {}, endpoint, patience, dir }: SetupOptions,
): Promise<Finding> {
  const { provider, id, thinking = settings.thinking } = parseModelName(name);
  if (provider === "dummy" || provider === "bot") {
    return { status: "ok", message: "a built-in player, which needs no server" };
  }
  if (endpoint && provider !== LOCAL_SERVER) {
    throw usageError("unknown_server", `With --base-url, name the model local/${name}.`);
  }
  const server = await findServer(provider, servers);
  const spec = await modelSpec(server, { id, ...settings, thinking });
  await requireModel(server, id, spec.context_length);
  const result = await checkModel(spec, { patience });
  if (!result.ok) throw new FaultError(result.fault);
  const price = (await loadPrices([spec.model], { dir }))[spec.model];
  const served = result.replies[0]?.report.served_model;
  const facts = [
    `answers${served ? ` as ${served}` : ""} in ${result.spec.tool_mode} tool mode`,
    price ? `$${price.input} in and $${price.output} out per million tokens` : "price unknown",
  ];
  const message = [facts.join("; "), ...result.warnings].join("\n");
  return { status: result.warnings.length > 0 ? "warning" : "ok", message };
}
