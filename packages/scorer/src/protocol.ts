/** The protocols as data: their tracks, weights and tables, and the games that they ask for. */
import { OPERATIONS } from "./operations.js";
import { ARENA_POINTS, POLAND_POINTS, type PointsTable } from "./points.js";
import type { Protocol, ProtocolName, SeedCounts, Track } from "./protocol-types.js";
import { RATED } from "./rated.js";

export {
  PROTOCOL_NAMES,
  type Protocol,
  type ProtocolName,
  type SeedCounts,
  type Track,
} from "./protocol-types.js";

export const TRACK_NAMES = ["L1", "L2", "L3", "poland-attack", "poland-defense"] as const;
export type TrackName = (typeof TRACK_NAMES)[number];

/** The tables that an entry can be ranked in, smallest first. */
export const TABLE_NAMES = ["quick", "full"] as const;
export type TableName = (typeof TABLE_NAMES)[number];
export const TABLE_SEEDS: Readonly<Record<TableName, SeedCounts>> = {
  quick: { arena: 2, poland: 1 },
  full: { arena: 10, poland: 5 },
};

export const DEFAULT_FIRST_SEED = 1;

function arena(name: TrackName, scenario: string, weight: number): Track {
  const sides = ["axis", "allies"];
  return { name, kind: "arena", scenario, sides, aggression: 1, weight, points: ARENA_POINTS };
}

function poland(scenario: string): Track[] {
  const shared = { kind: "poland", scenario, points: POLAND_POINTS } as const;
  return [
    { name: "poland-attack", ...shared, sides: ["axis"], aggression: -1, weight: 2.5 },
    { name: "poland-defense", ...shared, sides: ["allies"], aggression: 1, weight: 2 },
  ];
}

const ARENAS = [
  arena("L1", "Benchmark", 1),
  arena("L2", "Benchmark2", 1.5),
  arena("L3", "Benchmark3", 2),
];

const FRESH_ARENAS = ARENAS.map((track, index): Track => {
  const freshLevel = (index + 1) as 1 | 2 | 3;
  return { ...track, scenario: `fresh/${track.name}`, generated: true, freshLevel };
});

export const PROTOCOLS: Readonly<Record<ProtocolName, Protocol>> = {
  open: {
    name: "open",
    version: 1,
    summary: "the bundled ladder",
    opponent: "bot/cpu",
    tracks: [...ARENAS, ...poland("Poland")],
  },
  pg: {
    name: "pg",
    version: 1,
    summary: "the ladder with Poland from your own Panzer General data",
    playsReferences: true,
    opponent: "bot/cpu",
    tracks: [...ARENAS, ...poland("pg/Poland")],
  },
  hard: {
    name: "hard",
    version: 1,
    summary: "the bundled ladder against the search player",
    opponent: "bot/search",
    tracks: [...ARENAS, ...poland("Poland")],
  },
  fresh: {
    name: "fresh",
    version: 1,
    summary: "the ladder with arenas generated from each seed",
    opponent: "bot/cpu",
    tracks: [...FRESH_ARENAS, ...poland("Poland")],
  },
  rated: RATED,
  operations: OPERATIONS,
};

export function findProtocol(name: string | null): Protocol | undefined {
  return Object.values(PROTOCOLS).find((protocol) => protocol.name === name);
}

/** The track that a game was played on; undefined outside the protocols. */
export function trackOf(game: {
  protocol: string | null;
  track: string | null;
}): Track | undefined {
  return findProtocol(game.protocol)?.tracks.find(({ name }) => name === game.track);
}

/** The points table of a scenario that some protocol plays, by its name. */
export function pointsTableOf(scenario: string): PointsTable | null {
  const tracks = Object.values(PROTOCOLS).flatMap((protocol) => protocol.tracks);
  return tracks.find((track) => track.scenario === scenario)?.points ?? null;
}

export interface ProtocolGame {
  track: Track;
  side: string;
  seed: number;
}

/** The games of a protocol, seed by seed, so that a run which stops early has covered every track. */
export function protocolGames(
  protocol: Protocol,
  seeds: SeedCounts = TABLE_SEEDS.quick,
  firstSeed: number = DEFAULT_FIRST_SEED,
): ProtocolGame[] {
  return Array.from({ length: Math.max(seeds.arena, seeds.poland) }, (_, index) =>
    protocol.tracks
      .filter((track) => index < seeds[track.kind])
      .flatMap((track) => track.sides.map((side) => ({ track, side, seed: firstSeed + index }))),
  ).flat();
}
