/** Turns a suite into its games, seed by seed across all models, so that any start of it compares them. */

import { usageError } from "@lgeneral-bench/core";
import { readVariant } from "@lgeneral-bench/env/internal";
import { chooseName } from "@lgeneral-bench/scenarios/internal";
import { PROTOCOLS, protocolGames, TABLE_SEEDS } from "@lgeneral-bench/scorer";
import {
  type AdaptiveProtocol,
  DEFAULT_FIRST_SEED,
  fullWave,
  isAdaptive,
  isReferenceModel,
  REFERENCE_MODELS,
  settingsKey,
} from "@lgeneral-bench/scorer/internal";
import type { ResultIndex } from "../folder/read.js";
import type { RunSettings } from "../folder/run-files.js";
import type { Host } from "../play/host.js";
import type { OwnAgent } from "../run/types.js";
import type { Suite, SuiteModel, SuiteScenario, SuiteVariant } from "../suite/schema.js";
import { climbGames } from "./climb.js";
import { type Fixture, gameAgainstBots, gameBetween, type PlannedGame } from "./game.js";
import type { Grounds } from "./ground.js";
import { botOpponents, checkPairing, type Slot } from "./opponents.js";
import { describePlayer, ownPlayer, type PlannedPlayer, withVariant } from "./player.js";

const MAX_GAMES = 1_000_000;

/** By track, how many seeds to play beyond those that the suite asks for. */
export type ExtraSeeds = Record<string, number>;

export interface PlannerOptions {
  dir: string;
  suite: Suite;
  settings: RunSettings;
  agents: readonly OwnAgent[];
  host: Host;
  grounds: Grounds;
  /** The folder's, which a protocol that adapts goes by. */
  results: ResultIndex;
}

export class Planner {
  /** The suite's enabled models and the caller's agents. */
  readonly entered: PlannedPlayer[] = [];
  /** The reference players that no one named, but that a protocol plays beside the models. */
  readonly escorts: PlannedPlayer[] = [];
  /** All of these, and the opposing models. */
  readonly players: PlannedPlayer[] = [];
  private readonly opponents = new Map<SuiteScenario, PlannedPlayer>();

  private constructor(private readonly options: PlannerOptions) {}

  static async open(options: PlannerOptions): Promise<Planner> {
    const planner = new Planner(options);
    await planner.meetPlayers();
    return planner;
  }

  async games(extra: ExtraSeeds = {}): Promise<PlannedGame[]> {
    const { suite, settings } = this.options;
    const rounds: PlannedGame[][] = [];
    let count = 0;
    const add = (round: number, games: readonly PlannedGame[]): void => {
      rounds[round] ??= [];
      rounds[round].push(...games);
    };
    for (const item of suite.scenarios) {
      const protocol = item.protocol && PROTOCOLS[item.protocol];
      if (isAdaptive(protocol)) {
        for (const player of this.entered) {
          const climb = await this.climb(item, protocol, player, extra);
          for (const [round, games] of climb.entries()) add(round, games);
        }
        continue;
      }
      const slots = await (item.protocol
        ? this.ladderSlots(item, extra)
        : this.scenarioSlots(item));
      const pairings = this.pairings(item);
      count += slots.length * pairings.length;
      if (count > MAX_GAMES) {
        throw usageError(
          "too_many_games",
          `A run holds at most ${MAX_GAMES} games. Play fewer seeds in each.`,
        );
      }
      for (const slot of slots)
        add(
          slot.round,
          pairings.map((pairing) => this.game(item, slot, ...pairing)),
        );
    }
    const games = distinctBy(rounds.flat(), ({ id }) => id);
    if (games.length === 0) {
      throw usageError(
        "no_games",
        "That leaves no game to play. Check the tracks, side and numbers of seeds.",
      );
    }
    const chosen = settings.smoke ? distinctBy(games, ({ sides }) => sides[0].player) : games;
    return this.ofShard(chosen);
  }

  /** On a scale an entry's games follow from each other, so they all go to one shard. */
  private ofShard(games: readonly PlannedGame[]): PlannedGame[] {
    const { index, count } = this.options.settings.shard ?? { index: 1, count: 1 };
    const climbs = ({ sides }: PlannedGame): boolean => sides[0].identity.level !== undefined;
    if (count > this.entered.length && games.every(climbs)) {
      const message = `In this protocol each game's level follows from the model's earlier games, so a model cannot be split over shards. Use at most one shard for each model, or spread the games over workers with --queue.`;
      throw usageError("conflicting_flags", message);
    }
    let place = 0;
    const placeOf = (game: PlannedGame): number =>
      climbs(game) ? this.entered.indexOf(game.sides[0].player) : place++;
    return games.filter((game) => placeOf(game) % count === index - 1);
  }

  private climb(
    item: SuiteScenario,
    protocol: AdaptiveProtocol,
    player: PlannedPlayer,
    extra: ExtraSeeds,
  ): Promise<PlannedGame[][]> {
    const { grounds, results, settings } = this.options;
    const { name, sides } = protocol.tracks[0];
    // A sequential test may be over long before a whole run is.
    const usual = settings.untilDecided
      ? fullWave(protocol.scale) * sides.length
      : protocol.scale.games;
    const seeds = (item.games ?? usual) / sides.length + (extra[name] ?? 0);
    const firstSeed = checkedFirstSeed(item, seeds);
    const turnSeconds = item.max_turn_seconds ?? null;
    return climbGames({ protocol, player, firstSeed, seeds, turnSeconds }, grounds, results.byId);
  }

  private async meetPlayers(): Promise<void> {
    const { suite, agents } = this.options;
    const entered = agents.map((agent) => this.admit(withVariant(ownPlayer(agent), suite.variant)));
    for (const model of suite.models)
      if (model.enabled) entered.push(await this.describe(model, suite.variant));
    this.entered.push(...new Set(entered));
    if (entered.length === 0) {
      throw usageError("no_models", "No model is enabled. Add one to the suite (--model NAME).");
    }
    if (readVariant(suite.variant) && entered.every(({ model }) => isReferenceModel(model))) {
      const message =
        "A variant changes what a model reads, and the reference players read nothing. Name a model.";
      throw usageError("bad_variant", message);
    }
    for (const item of suite.scenarios) {
      const protocol = PROTOCOLS[item.protocol ?? "open"];
      if (protocol.scale) continue;
      const named = item.opponent ?? protocol.opponent;
      const model = typeof named === "string" ? { model: named, enabled: true } : named;
      this.opponents.set(item, await this.describe(model));
    }
    if (!suite.scenarios.some((item) => this.isEscorted(item))) return;
    const named = this.players.length;
    for (const model of REFERENCE_MODELS) await this.describe({ model, enabled: true });
    this.escorts.push(...this.players.slice(named));
  }

  private isEscorted(item: SuiteScenario): boolean {
    return (
      PROTOCOLS[item.protocol ?? "open"].playsReferences === true &&
      this.opponents.get(item)?.spec.kind === "bot" &&
      !this.options.settings.smoke &&
      this.entered.some(({ model, dryRun }) => !dryRun && !isReferenceModel(model))
    );
  }

  private async describe(model: SuiteModel, usual?: SuiteVariant): Promise<PlannedPlayer> {
    const { dir, host, settings } = this.options;
    const shared = { dir, load_context: settings.loadContext, patience: settings.patience };
    const player = await describePlayer(model, host, shared);
    return this.admit(withVariant(player, { ...usual, ...model.variant }));
  }

  /** One that is named twice is one player. */
  private admit(player: PlannedPlayer): PlannedPlayer {
    const key = ({ model, entry }: PlannedPlayer): string => settingsKey(model, entry);
    const known = this.players.find((other) => key(other) === key(player));
    if (!known) this.players.push(player);
    return known ?? player;
  }

  /** A built-in player always comes second, as the opponent, unless both are. */
  private pairings(item: SuiteScenario): [PlannedPlayer, PlannedPlayer][] {
    const opponent = this.opponents.get(item) as PlannedPlayer;
    const references = this.isEscorted(item)
      ? this.players.filter(({ model }) => isReferenceModel(model))
      : [];
    const pairs = [...new Set([...this.entered, ...references])].map(
      (player): [PlannedPlayer, PlannedPlayer] => [player, opponent],
    );
    if (item.round_robin) {
      for (const [index, a] of this.entered.entries()) {
        for (const b of this.entered.slice(index + 1))
          pairs.push(a.spec.kind === "bot" ? [b, a] : [a, b]);
      }
    }
    for (const [a, b] of pairs) checkPairing(a, b);
    return pairs;
  }

  private async ladderSlots(item: SuiteScenario, extra: ExtraSeeds): Promise<Slot[]> {
    const protocol = PROTOCOLS[item.protocol ?? "open"];
    const table = TABLE_SEEDS[item.full ? "full" : "quick"];
    const counts = { arena: item.n_arena ?? table.arena, poland: item.n_poland ?? table.poland };
    const most = Math.max(counts.arena, counts.poland) + Math.max(0, ...Object.values(extra));
    const firstSeed = checkedFirstSeed(item, most);
    const sides = [...new Set(protocol.tracks.flatMap((track) => track.sides))];
    const onlySide = item.side && chooseName("side", item.side, sides);
    const slots: Slot[] = [];
    for (const { track, side, seed } of protocolGames(
      protocol,
      { arena: most, poland: most },
      firstSeed,
    )) {
      const round = seed - firstSeed;
      const wanted =
        (item.tracks?.some((name) => name === track.name) ?? true) && (onlySide ?? side) === side;
      if (!wanted || round >= counts[track.kind] + (extra[track.name] ?? 0)) continue;
      const scenario = await this.options.grounds.ofTrack(track, seed);
      slots.push({ round, scenario, side, seed, ladder: { protocol, track, firstSeed } });
    }
    return slots;
  }

  private async scenarioSlots(item: SuiteScenario): Promise<Slot[]> {
    const scenario = await this.options.grounds.ofItem(item);
    const all = scenario.sides.map(({ id }) => id);
    const taken = Object.keys(item.opponents ?? {}).map((side) => chooseName("side", side, all));
    // An operation's second side only keeps a timetable.
    const playable = scenario.operation ? all.slice(0, 1) : all;
    const sides = item.side
      ? [chooseName("side", item.side, all)]
      : playable.filter((id) => !taken.includes(id));
    const { seeds: given = 1 } = item;
    const seeds = Array.isArray(given)
      ? given
      : Array.from({ length: given }, (_, index) => checkedFirstSeed(item, given) + index);
    return seeds.flatMap((seed, round) => sides.map((side) => ({ round, scenario, side, seed })));
  }

  private game(
    item: SuiteScenario,
    slot: Slot,
    player: PlannedPlayer,
    opponent: PlannedPlayer,
  ): PlannedGame {
    const { scenario, side, seed, ladder } = slot;
    const fixture = (aggression: Record<string, number>): Fixture => {
      const ground = this.options.grounds.setUp(scenario, {
        aggression,
        turnLimit: item.turn_limit || null,
      });
      return { ground, side, seed, ladder, turnSeconds: item.max_turn_seconds ?? null };
    };
    if (opponent.spec.kind === "bot") {
      const { aggressions, ...bots } = botOpponents(item, slot, opponent.spec.name);
      return gameAgainstBots(player, fixture(aggressions), bots);
    }
    const [other, ...more] = scenario.sides.filter(({ id }) => id !== side);
    if (!other || more.length > 0) {
      const message = `${scenario.name} has ${scenario.sides.length} sides, and two models can meet only on a scenario with two.`;
      throw usageError("bad_pairing", message);
    }
    return gameBetween(player, opponent, fixture({}), other.id);
  }
}

function distinctBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

function checkedFirstSeed({ seed = DEFAULT_FIRST_SEED }: SuiteScenario, count: number): number {
  if (Number.isSafeInteger(seed + count)) return seed;
  throw usageError(
    "bad_seed",
    `Seeds end at ${Number.MAX_SAFE_INTEGER}. Start from a smaller one.`,
  );
}
