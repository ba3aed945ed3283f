/** Who plays: a model, a reference player or an agent of the user's own, under its entry. */

import { usageError } from "@lgeneral-bench/core";
import type { Variant } from "@lgeneral-bench/env";
import { entryVariant, readVariant } from "@lgeneral-bench/env/internal";
import { loadPrices } from "@lgeneral-bench/models";
import { allModelNames, type CallingMode, parseModelName } from "@lgeneral-bench/models/internal";
import { chooseName, unknownName } from "@lgeneral-bench/scenarios/internal";
import type { Entry } from "@lgeneral-bench/scorer";
import { isReferenceModel, type Price, plainEntry } from "@lgeneral-bench/scorer/internal";
import type { Host, ModelChoice, PlayerSpec, ServerInfo } from "../play/host.js";
import type { OwnAgent } from "../run/types.js";
import type { SuiteModel, SuiteVariant } from "../suite/schema.js";

export const BOTS = ["bot/random", "bot/cpu", "bot/search", "bot/master", "bot/solver"] as const;
const DUMMY = "dummy/dummy";
const FREE: Price = { input: 0, output: 0 };

export interface PlannedPlayer {
  model: string;
  entry: Entry;
  spec: PlayerSpec;
  variant?: Variant;
  price: Price | null;
  dryRun: boolean;
  server: ServerInfo;
}

/** A suite's model as `provider/id`, where the provider is its server's name. */
export function fullName({ server, model }: Pick<SuiteModel, "server" | "model">): string {
  return server === undefined ? model : `${server}/${model}`;
}

/** The reference player that a name means; undefined if it names a model. */
export function referenceName(name: string): (typeof BOTS)[number] | typeof DUMMY | undefined {
  const short = BOTS.find((bot) => bot === `bot/${name}`) ?? (name === "dummy" ? DUMMY : undefined);
  if (short || !/^(bot|dummy)\//i.test(name)) return short;
  return chooseName("model", name, [...BOTS, DUMMY] as const);
}

export function choiceOf(model: SuiteModel): ModelChoice {
  const { provider, id, thinking } = parseModelName(fullName(model));
  const { tool_mode, context_length, sampling, load_profile } = model;
  const settings = { tool_mode, context_length, sampling, load_profile };
  return { server: provider, id, thinking: thinking ?? model.thinking, ...settings };
}

/** `shared` is what a run adds to the choice of every model, and its folder, which may hold prices. */
export async function describePlayer(
  model: SuiteModel,
  host: Host,
  { dir, ...shared }: Pick<ModelChoice, "load_context" | "patience"> & { dir?: string } = {},
): Promise<PlannedPlayer> {
  const reference = referenceName(fullName(model));
  if (reference) {
    const spec: PlayerSpec =
      reference === DUMMY ? { kind: "dummy" } : { kind: "bot", name: reference };
    const server = host.builtInServer();
    const entry = plainEntry(spec.kind);
    return { model: reference, entry, spec, price: FREE, dryRun: false, server };
  }
  if (!fullName(model).includes("/"))
    throw unknownName("model", model.model, [...BOTS, DUMMY, ...(await allModelNames())]);
  const choice = { ...choiceOf(model), ...shared };
  const info = await host.describe(choice);
  const entry = { ...info.entry, ...(model.name && { display_name: model.name }) };
  const spec = { kind: "model", choice, entry: info.entry } as const;
  const price = info.dry_run
    ? FREE
    : ((await loadPrices([info.model], { dir }))[info.model] ?? null);
  return { model: info.model, entry, spec, price, dryRun: info.dry_run, server: info.server };
}

export function ownPlayer(own: OwnAgent): PlannedPlayer {
  const { model, agent = "custom", gamesAtOnce, version, hash } = own;
  if (model.trim() === "" || isReferenceModel(model) || ["pi", "bot", "dummy"].includes(agent)) {
    const message = `An agent of your own cannot go by ${JSON.stringify(`${model} (${agent})`)}, as pi, bot and dummy are the benchmark's. Give it another name.`;
    throw usageError("reserved_name", message);
  }
  return {
    model,
    entry: {
      ...plainEntry(agent),
      ...(version && { agent_version: version }),
      ...(hash && { agent_hash: hash }),
    },
    spec: { kind: "own", createAgent: (game) => own.createAgent(game) },
    price: null,
    dryRun: false,
    server: {
      name: model,
      games_at_once: gamesAtOnce ?? 1,
      limit_stated: gamesAtOnce !== undefined,
      loads_models: false,
    },
  };
}

/** The reference players read no prompt, and so are the same under any variant. */
export function withVariant(player: PlannedPlayer, given: SuiteVariant | undefined): PlannedPlayer {
  if (typeof given?.briefing === "string")
    throw usageError(
      "bad_variant",
      "A stored run must hold its briefing's text, not a file's name.",
    );
  const variant = readVariant(given);
  if (!variant || isReferenceModel(player.model)) return player;
  const { entry } = player;
  if (variant.history && ["command", "mcp", "inspect"].includes(entry.agent)) {
    const message = `The variant history cannot go with the agent ${entry.agent}, which keeps its own conversation.`;
    throw usageError("bad_variant", message);
  }
  return { ...player, variant, entry: { ...entry, variant: entryVariant(variant) } };
}

/** Replaces tool mode `auto` with what a check has found. The player is then another entry. */
export function settleToolMode(player: PlannedPlayer, tool_mode: CallingMode): void {
  const { spec } = player;
  if (spec.kind !== "model") return;
  player.entry = { ...player.entry, tool_mode };
  const choice = { ...spec.choice, tool_mode };
  player.spec = { ...spec, choice, entry: { ...spec.entry, tool_mode } };
}
