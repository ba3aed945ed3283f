/** The games of the reference players that ship with the scorer, so that every table shows them. */
import { sumTurns } from "./metrics.js";
import { gradeGame } from "./points.js";
import { type Protocol, protocolGames, TABLE_SEEDS } from "./protocol.js";
// biome-ignore lint/suspicious/noImportCycles: the data takes only its type from here.
import { REFERENCE } from "./reference.generated.js";
import {
  FACT_NAMES,
  type GameResult,
  LUCK_VERSION,
  plainEntry,
  type StoredSideFacts,
} from "./result.js";

/** In the order of `FACT_NAMES`. */
type FactsTuple = readonly number[];

export type ReferenceGame = readonly [
  label: string,
  winner: string | null,
  turn: number,
  axis: FactsTuple,
  allies: FactsTuple,
  luck_adjusted_points?: number,
];

/** One protocol's full table. Lists follow the order of `protocolGames`. */
export interface ReferenceTable {
  protocol: string;
  version: number;
  rules: number;
  /** The hash of each game's scenario. */
  scenarios: readonly string[];
  /** By model. */
  games: Readonly<Record<string, readonly ReferenceGame[]>>;
}

function toFacts(values: FactsTuple): StoredSideFacts {
  return Object.fromEntries(FACT_NAMES.map((fact, at) => [fact, values[at]])) as StoredSideFacts;
}

function toResults(protocol: Protocol, table: ReferenceTable, model: string): GameResult[] {
  return protocolGames(protocol, TABLE_SEEDS.full).flatMap(({ track, side, seed }, index) => {
    const [game, scenario] = [table.games[model]?.[index], table.scenarios[index]];
    if (!game || !scenario) return [];
    const [label, winner, turn, axis, allies, luck_adjusted_points] = game;
    const sides = { axis: toFacts(axis), allies: toFacts(allies) };
    const result = { label, message: "", winner, turn, sides };
    return {
      format: 1,
      id: `shipped-${protocol.name}-${model}-${index}`,
      model,
      protocol: protocol.name,
      track: track.name,
      scenario: track.scenario,
      side,
      seed,
      status: "finished",
      ...gradeGame({ table: track.points, side, status: "finished", result }),
      entry: plainEntry(model.slice(0, model.indexOf("/"))),
      opponent: { model: protocol.opponent, aggression: track.aggression ?? null },
      limits: { turns: null, turn_seconds: null },
      versions: {
        protocol: table.version,
        rules: table.rules,
        prompt: null,
        scenario,
        harness: "",
        luck: LUCK_VERSION,
      },
      start: null,
      result,
      metrics: sumTurns([]),
      started_at: "",
      ended_at: "",
      luck_adjusted_points,
    };
  });
}

/** The shipped games of a protocol, as results without metrics or times. */
export function shippedResults(protocol: Protocol): GameResult[] {
  return REFERENCE.filter(
    (table) => table.protocol === protocol.name && table.version === protocol.version,
  ).flatMap((table) => Object.keys(table.games).flatMap((m) => toResults(protocol, table, m)));
}
