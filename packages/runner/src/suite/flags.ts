/** The suite that a command line describes. */

import { usageError } from "@lgeneral-bench/core";
import { chooseName } from "@lgeneral-bench/scenarios/internal";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import { PROTOCOL_NAMES, TRACK_NAMES } from "@lgeneral-bench/scorer/internal";
import { referenceName } from "../plan/player.js";
import { SUITE_FORMAT, type Suite, type SuiteModel, type SuiteScenario } from "./schema.js";
import { variantFromFlags } from "./variants.js";

/** The flags of `run` that choose the games. */
export interface GameFlags {
  protocol?: string;
  full?: boolean;
  games?: number;
  nArena?: number;
  nPoland?: number;
  track?: readonly string[];
  scenario?: readonly string[] | string;
  nSeeds?: number;
  side?: string;
  seed?: number;
  opp?: readonly string[];
  aggression?: number;
  roundRobin?: boolean;
  turnLimit?: number;
  turnSeconds?: number;
}

export interface SuiteFlags extends GameFlags {
  model?: readonly (string | SuiteModel)[];
  /** Given to every model, opposing ones included, that does not state its own. */
  settings?: Pick<
    SuiteModel,
    "thinking" | "tool_mode" | "context_length" | "sampling" | "load_profile"
  >;
  /** Each is `KEY=VALUE`. They are for every model and agent, and not for opponents. */
  variant?: readonly string[];
  sequential?: boolean;
}

const LADDER_FLAGS = ["protocol", "track"] as const;
const SCENARIO_FLAGS = ["nSeeds", "aggression"] as const;
const NOT_ON_A_SCALE = [
  "full",
  "nArena",
  "nPoland",
  "track",
  "side",
  "opp",
  "roundRobin",
  "turnLimit",
] as const;
const GAME_FLAGS = [
  ...LADDER_FLAGS,
  ...SCENARIO_FLAGS,
  ...([
    "full",
    "games",
    "nArena",
    "nPoland",
    "scenario",
    "side",
    "seed",
    "opp",
    "roundRobin",
    "turnLimit",
    "turnSeconds",
  ] as const),
];

function refuseFlags(flags: GameFlags, names: readonly (keyof GameFlags)[], why: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  const flag = given?.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (flag) throw usageError("conflicting_flags", `--${flag} ${why}.`);
}

function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}

function withSettings(model: SuiteModel, settings: SuiteFlags["settings"] = {}): SuiteModel {
  return referenceName(model.model) ? model : { ...withoutUndefined(settings), ...model };
}

function groundsFromFlags(flags: GameFlags): SuiteScenario[] {
  const { full, games, nArena, nPoland, aggression } = flags;
  const refuseGames = (): void =>
    refuseFlags(flags, ["games"], "goes with a protocol that adapts, such as --protocol rated");
  if (flags.scenario === undefined) {
    refuseFlags(flags, SCENARIO_FLAGS, "goes with --scenario: a protocol has its own");
    const protocol = chooseName("protocol", flags.protocol ?? "open", PROTOCOL_NAMES);
    if (PROTOCOLS[protocol].scale) {
      refuseFlags(
        flags,
        NOT_ON_A_SCALE,
        `cannot go with --protocol ${protocol}, which chooses its own games. --games says how many`,
      );
      return [{ protocol, games }];
    }
    refuseGames();
    const names = flags.track?.flatMap((list) => list.split(","));
    const tracks = names?.map((name) => chooseName("track", name, TRACK_NAMES));
    return [{ protocol, full, n_arena: nArena, n_poland: nPoland, tracks }];
  }
  refuseGames();
  refuseFlags(flags, [...LADDER_FLAGS, "full"], "cannot go with --scenario, which takes --n-seeds");
  return [flags.scenario].flat().map((scenario) => {
    const ofKind = /poland$/i.test(scenario) ? (nPoland ?? nArena) : (nArena ?? nPoland);
    return { scenario, seeds: flags.nSeeds ?? ofKind, aggression };
  });
}

function scenariosFromFlags(flags: SuiteFlags): SuiteScenario[] {
  const { side, seed, roundRobin, turnLimit, turnSeconds } = flags;
  const shared = {
    side,
    seed,
    round_robin: roundRobin,
    turn_limit: turnLimit,
    max_turn_seconds: turnSeconds,
  };
  const opponents = flags.opp?.map(
    (model) => referenceName(model) ?? withSettings({ model, enabled: true }, flags.settings),
  );
  return groundsFromFlags(flags).flatMap((ground) =>
    (opponents ?? [undefined]).map((opponent) =>
      withoutUndefined({ ...ground, ...shared, opponent }),
    ),
  );
}

/** With `base`, the flags may name other models for it and fill in their settings, but not its games. */
export function suiteFromFlags(flags: SuiteFlags, base?: Suite): Suite {
  if (base) refuseFlags(flags, GAME_FLAGS, "cannot go with a suite, which chooses its own games");
  const named = flags.model?.map((model) =>
    typeof model === "string" ? { model, enabled: true } : model,
  );
  const suite: Suite = base ?? {
    format: SUITE_FORMAT,
    schedule: "parallel",
    models: [],
    scenarios: scenariosFromFlags(flags),
  };
  const models = (named ?? suite.models).map((model) => withSettings(model, flags.settings));
  const variant = flags.variant && { ...suite.variant, ...variantFromFlags(flags.variant) };
  return {
    ...suite,
    models,
    ...(variant && { variant }),
    ...(flags.sequential && { schedule: "sequential" }),
  };
}
