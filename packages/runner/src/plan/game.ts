/** One planned game, and the ids that follow from it. */

import { usageError } from "@lgeneral-bench/core";
import { PROMPT_HASH } from "@lgeneral-bench/env";
import { RULES_VERSION } from "@lgeneral-bench/launcher";
import type { GameResult, PointsTable, Protocol } from "@lgeneral-bench/scorer";
import {
  DEFAULT_FIRST_SEED,
  entryKey,
  findProtocol,
  isReferenceModel,
  type Limits,
  type Opponent,
  type Track,
} from "@lgeneral-bench/scorer/internal";
import manifest from "../../package.json" with { type: "json" };
import { shortHash } from "../hash.js";
import type { Job, PlayerSpec } from "../play/host.js";
import type { Ground } from "./ground.js";
import type { PlannedPlayer } from "./player.js";
import { builtInVersions } from "./versions.js";

/** The fields of a result that are known before its game is played. */
export type GameIdentity = Pick<
  GameResult,
  | "model"
  | "protocol"
  | "track"
  | "scenario"
  | "side"
  | "seed"
  | "entry"
  | "opponent"
  | "limits"
  | "versions"
  | "first_seed"
  | "level"
  | "dry_run"
>;

/**
 * The id follows from all that decides a game, and from nothing else. On a scale, the level, and with
 * it the opponent and the scenario, follow from the entry's earlier games. So they are left out: the
 * id is known in advance, and a game cannot be played again at another level.
 */
export function gameId(game: GameIdentity): string {
  const { opponent, limits, versions } = game;
  // The prompt is in `how`, where it stood before it was a part of an entry's key.
  const self = entryKey({ ...game, versions: { players: versions.players } });
  const how = [limits.turns, limits.turn_seconds, versions.prompt, versions.rules];
  if (findProtocol(game.protocol)?.scale) {
    const { protocol, side, seed, first_seed = DEFAULT_FIRST_SEED } = game;
    const place = [protocol, versions.protocol, side, seed, first_seed];
    return shortHash([self, place, how], 16);
  }
  const who = [self, entryKey(opponent), opponent.aggression];
  const what = [
    game.protocol,
    versions.protocol,
    game.track,
    versions.scenario,
    game.side,
    game.seed,
  ];
  return shortHash([who, what, how], 16);
}

/** A side that gets a result. */
interface ScoredSide {
  id: string;
  player: PlannedPlayer;
  identity: GameIdentity;
}

export interface PlannedGame {
  /** That of its first side. */
  id: string;
  /** Two where models meet. */
  sides: [ScoredSide, ...ScoredSide[]];
  job: Job;
  points: PointsTable | null;
  turns: number;
  /**
   * The games that must be scored before its level is known. Until then it cannot be played, and
   * has the ground and the opponent of an earlier game, which serve for estimates.
   */
  after?: readonly string[];
}

/** A game for whoever takes `side`. */
export interface Fixture {
  ground: Ground;
  side: string;
  seed: number;
  turnSeconds: number | null;
  ladder?: { protocol: Protocol; track: Track; firstSeed: number; level?: number };
}

/** The built-in players of every other side, in order of play. */
export interface BotOpponents {
  players: Record<string, `bot/${string}`>;
  aggression: number | null;
}

function seatOf(
  player: PlannedPlayer,
  fixture: Fixture,
  opponent: Opponent,
  dryRun: boolean,
): ScoredSide {
  const { ground, side, seed, ladder } = fixture;
  const { model, entry } = player;
  const players = builtInVersions(model);
  const limits: Limits = {
    turns: ground.scenario.turn_limit ?? null,
    turn_seconds: fixture.turnSeconds,
  };
  const identity: GameIdentity = {
    model,
    protocol: ladder?.protocol.name ?? null,
    track: ladder?.track.name ?? null,
    scenario: ground.scenario.name,
    side,
    seed,
    entry,
    opponent,
    limits,
    versions: {
      protocol: ladder?.protocol.version ?? null,
      rules: RULES_VERSION,
      prompt: isReferenceModel(model) ? null : PROMPT_HASH,
      ...(players && { players }),
      scenario: ground.hash,
      harness: manifest.version,
    },
    ...(ladder && ladder.firstSeed !== DEFAULT_FIRST_SEED && { first_seed: ladder.firstSeed }),
    ...(ladder?.level && { level: ladder.level }),
    ...(dryRun && { dry_run: true }),
  };
  return { id: gameId(identity), player, identity };
}

function gameOf(
  fixture: Fixture,
  sides: [ScoredSide, ...ScoredSide[]],
  bots: BotOpponents["players"] = {},
): PlannedGame {
  const { ground, seed, ladder, turnSeconds } = fixture;
  const { scenario } = ground;
  const players: Record<string, PlayerSpec> = {};
  for (const [side, name] of Object.entries(bots)) players[side] = { kind: "bot", name };
  for (const { identity, player } of sides) players[identity.side] = player.spec;
  const variants = sides.flatMap(({ identity, player: { variant } }) =>
    variant ? [[identity.side, variant]] : [],
  );
  return {
    id: sides[0].id,
    sides,
    job: {
      scenario,
      seed,
      players,
      variants: Object.fromEntries(variants),
      turn_seconds: turnSeconds,
    },
    points: ladder?.track.points ?? scenario.points ?? null,
    turns: scenario.turn_limit ?? scenario.turns,
  };
}

/** One name where all other sides have the same built-in player, and otherwise each side's. */
export function botsName(players: readonly string[]): string {
  return (new Set(players).size === 1 ? players.slice(0, 1) : players).join("+");
}

const SOLVER = "bot/solver";

export function gameAgainstBots(
  player: PlannedPlayer,
  fixture: Fixture,
  bots: BotOpponents,
): PlannedGame {
  const { scenario } = fixture.ground;
  const solves = Boolean(scenario.operation) && fixture.side === scenario.sides[0]?.id;
  if (Object.values(bots.players).includes(SOLVER) || (player.model === SOLVER && !solves)) {
    const message = `${SOLVER} plays only the first side of an operation. Give it the protocol operations (--protocol operations).`;
    throw usageError("bad_pairing", message);
  }
  const model = botsName(Object.values(bots.players));
  const players = builtInVersions(model);
  const opponent = {
    model,
    aggression: bots.aggression,
    ...(players && { versions: { players } }),
  };
  return gameOf(fixture, [seatOf(player, fixture, opponent, player.dryRun)], bots.players);
}

/** It is the same game, under the same id, whichever of the two is named as the opponent. */
export function gameBetween(
  a: PlannedPlayer,
  b: PlannedPlayer,
  fixture: Fixture,
  otherSide: string,
): PlannedGame {
  const { ladder, ground } = fixture;
  const facing = ladder?.protocol.tracks.find(
    (track) => track.scenario === ladder.track.scenario && track.sides.includes(otherSide),
  );
  const mirrored = {
    ...fixture,
    side: otherSide,
    ladder: ladder && facing && { ...ladder, track: facing },
  };
  const against = ({ model, entry }: PlannedPlayer): Opponent => ({
    ...{ model, aggression: null, entry },
    ...(!isReferenceModel(model) && { versions: { prompt: PROMPT_HASH } }),
  });
  const dryRun = a.dryRun || b.dryRun;
  const sides: [ScoredSide, ScoredSide] = [
    seatOf(a, fixture, against(b), dryRun),
    seatOf(b, mirrored, against(a), dryRun),
  ];
  // A side that reads the prompt names the game, so that a new prompt makes a new record.
  const rank = ({ identity }: ScoredSide): number =>
    (identity.versions.prompt ? 0 : 2) + (identity.side === ground.scenario.sides[0]?.id ? 0 : 1);
  return gameOf(
    fixture,
    sides.sort((x, y) => rank(x) - rank(y)),
  );
}
