/** Plays games in this process, on this machine's servers. A queue's workers play through it too. */

import { availableParallelism } from "node:os";
import { errorCode, errorMessage } from "@lgeneral-bench/core";
import { dummyAgent, type GameReport, type Player, playGame } from "@lgeneral-bench/harness";
import {
  checkModel,
  type ModelFault,
  type ModelHandle,
  type ModelSpec,
  openModel,
} from "@lgeneral-bench/models";
import {
  FaultError,
  findProfile,
  isDryRun,
  listKeys,
  loadsModels,
  type Meter,
  modelFault,
  modelSpec,
  providerOf,
  requireModel,
  tokensOf,
} from "@lgeneral-bench/models/internal";
import {
  discoverModels,
  type LoadProfile,
  loadModel,
  type Server,
  unloadModels,
} from "@lgeneral-bench/models/servers";
import { BUILT_IN } from "../folder/status-types.js";
import { shortHash } from "../hash.js";
import { agentLogPath } from "../user-paths.js";
import type {
  CheckOutcome,
  Host,
  Job,
  JobLink,
  ModelChoice,
  ModelInfo,
  OfferedModel,
  PlayerSpec,
  ServerInfo,
  ServerNews,
} from "./host.js";
import { LiveServers, type ServerSources, serverInfo } from "./live-servers.js";

export type LocalHostOptions = ServerSources;

export class LocalHost implements Host {
  private readonly servers: LiveServers;
  private readonly handles = new Map<string, Promise<ModelHandle>>();

  constructor(options: LocalHostOptions = {}) {
    this.servers = new LiveServers(options);
  }

  /** A game of built-in players waits on its engine for half of its time. */
  builtInServer(): ServerInfo {
    const games_at_once = 2 * availableParallelism();
    return { name: BUILT_IN, games_at_once, limit_stated: false, loads_models: false };
  }

  /** Whether this machine knows the server, and has its key if it needs one. */
  async serves(name: string): Promise<boolean> {
    const server = await this.server(name).catch(() => undefined);
    if (!server || server.key_env) return Boolean(server?.key_env && process.env[server.key_env]);
    if (server.kind !== "pi") return true;
    const provider = providerOf(server);
    return (await listKeys()).some((key) => key.provider === provider);
  }

  /** Throws, with the nearest names, if this machine has no such server. */
  async serverInfo(name: string): Promise<ServerInfo> {
    return serverInfo(await this.server(name));
  }

  private server(name: string): Promise<Server> {
    return this.servers.get(name);
  }

  async serverNews(): Promise<ServerNews> {
    const news = await this.servers.news();
    if (news.changes.some(({ moved }) => moved)) this.handles.clear();
    return news;
  }

  async describe(choice: ModelChoice): Promise<ModelInfo> {
    const server = await this.server(choice.server);
    const { spec, login } = await this.open(choice);
    return {
      model: spec.model,
      entry: {
        server: server.name,
        agent: "pi",
        thinking: spec.thinking ?? null,
        tool_mode: spec.tool_mode ?? "native",
        context_length: spec.context_length ?? null,
        sampling: { ...spec.sampling } as Record<string, number>,
        ...(spec.upstream && { upstream: spec.upstream }),
        ...(login && { login }),
      },
      dry_run: isDryRun(server),
      server: serverInfo(server),
    };
  }

  async confirm(choice: ModelChoice): Promise<void> {
    await requireModel(await this.server(choice.server), choice.id);
  }

  async listModels(name: string): Promise<OfferedModel[]> {
    const server = await this.server(name);
    return (await discoverModels(server)).map(({ id, tool_mode }) => ({
      id,
      tool_mode: server.models.find((model) => model.id === id)?.tool_mode ?? tool_mode,
    }));
  }

  async load(choice: ModelChoice, signal: AbortSignal): Promise<{ fault?: ModelFault }> {
    const server = await this.server(choice.server);
    const { context_length } = await this.spec(choice);
    const profile = { context_length, ...profileOf(server, choice) };
    return { fault: await faultOf(loadModel(server, choice.id, profile, { signal })) };
  }

  async unload(name: string, ids: string[]): Promise<void> {
    await unloadModels(await this.server(name), ids);
  }

  async check(choice: ModelChoice, signal: AbortSignal, meter?: Meter): Promise<CheckOutcome> {
    const spec = await this.spec(choice);
    const server = await this.server(choice.server);
    const fault = await faultOf(requireModel(server, choice.id, spec.context_length));
    if (fault) return { fault, warnings: [], tokens: [] };
    const check = await checkModel(spec, { patience: choice.patience, signal, meter });
    const tokens = check.replies.map(({ usage }) => tokensOf(usage));
    const verdict = check.ok ? { tool_mode: check.spec.tool_mode } : { fault: check.fault };
    return { ...verdict, warnings: check.warnings, tokens };
  }

  async play(
    { scenario, seed, players, variants, turn_seconds }: Job,
    link: JobLink,
  ): Promise<GameReport> {
    const seated: Record<string, Player> = {};
    for (const [side, spec] of Object.entries(players))
      seated[side] = await this.player(spec, { meter: link.meter?.(side), folder: link.folder });
    const limits = turn_seconds === null ? {} : { turnSeconds: turn_seconds };
    return playGame({ scenario, seed, players: seated, variants, limits, ...link });
  }

  /** A new player, for one game. */
  async player(
    spec: PlayerSpec,
    { meter, folder = "." }: { meter?: Meter; folder?: string } = {},
  ): Promise<Player> {
    if (spec.kind === "bot") return spec.name;
    if (spec.kind === "dummy") return dummyAgent();
    if (spec.kind === "own") return spec.createAgent({ log: agentLogPath(folder) });
    const { piAgent } = await import("@lgeneral-bench/harness/pi");
    const { choice } = spec;
    const opened = await this.open(choice);
    return piAgent({
      spec: opened.spec,
      model: opened.model,
      reply: async (context, given) =>
        (await this.open(choice)).reply(context, { ...given, meter }),
    });
  }

  private open(choice: ModelChoice): Promise<ModelHandle> {
    const key = shortHash(choice, 32);
    const handle =
      this.handles.get(key) ??
      this.spec(choice).then((spec) => openModel(spec, { patience: choice.patience }));
    this.handles.set(key, handle);
    return handle;
  }

  private async spec(choice: ModelChoice): Promise<ModelSpec> {
    const server = await this.server(choice.server);
    const { id, thinking, tool_mode, sampling } = choice;
    const context_length = choice.context_length ?? profileOf(server, choice).context_length;
    const bare = { tool_mode: undefined, context_length: undefined, sampling: undefined };
    const models = server.models.map((model) => (choice.exact ? { ...model, ...bare } : model));
    return modelSpec({ ...server, models }, { id, thinking, tool_mode, context_length, sampling });
  }
}

function profileOf(server: Server, choice: ModelChoice): LoadProfile {
  const { load_profile, load_context, exact, context_length } = choice;
  const profile = load_profile === undefined ? {} : findProfile(server, load_profile);
  if (exact) return { ...profile, context_length };
  return load_context && loadsModels(server)
    ? { ...profile, context_length: load_context }
    : profile;
}

/** What a server did wrong, as a value. */
async function faultOf(call: Promise<unknown>): Promise<ModelFault | undefined> {
  try {
    await call;
    return undefined;
  } catch (error) {
    if (error instanceof FaultError) return error.fault;
    if (errorCode(error) === "unknown_model")
      return modelFault("model_not_found", errorMessage(error));
    throw error;
  }
}
