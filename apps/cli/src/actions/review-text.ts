/** A review, for a terminal. */
import {
  type Action,
  type GameRecord,
  positionAt,
  type Review,
  type ReviewMoment,
  type ReviewTurn,
} from "@lgeneral-bench/client";
import {
  column,
  formatSigned,
  grid,
  note,
  plainText,
  type TextColumn,
  toTerminal,
} from "@lgeneral-bench/leaderboard";
import { pointsTableOf } from "@lgeneral-bench/scorer";

const OFF_THE_LADDER =
  "A win counts 1 and a loss 0 here. The estimates were fitted to the ladder, and may be far off.";
const BAR_WIDTH = 20;

const TURN_COLUMNS: TextColumn<ReviewTurn>[] = [
  column("Turn", "right", ({ turn }) => String(turn)),
  column("Play", "right", ({ play }) => formatSigned(play)),
  column("Luck", "right", ({ luck }) => formatSigned(luck)),
  column("Expected", "right", ({ expected }) => expected.toFixed(2)),
  column(`0${"1".padStart(BAR_WIDTH - 1)}`, "left", ({ expected }) =>
    "█".repeat(Math.round(expected * BAR_WIDTH)),
  ),
];

function objectOf(action: Action): string {
  if ("target" in action) return String(action.target);
  if ("to" in action) return `to ${action.to}`;
  return "unit_type" in action ? action.unit_type : "";
}

/** Names each order's unit by its type, following the units as they move. */
function describeOrders(actions: readonly Action[], types: Map<string, string>): string[] {
  const lines = actions.map((action) => {
    if (!("unit" in action)) return `${action.type} ${objectOf(action)}`;
    const place = (hex: unknown): string => `${hex} ${action.layer ?? "ground"}`;
    const type = types.get(place(action.unit)) ?? "unit";
    if ("to" in action) types.set(place(action.to), type);
    return `${type} ${action.unit}: ${action.type} ${objectOf(action)}`;
  });
  return lines.length > 0 ? lines : ["no orders"];
}

function formatMoment(moment: ReviewMoment, record: GameRecord, side: string): string {
  const { units } = positionAt(record, side, moment.step);
  const known = record.header.scenario.unit_types;
  const nameOf = (type: string): string => known.find(({ id }) => id === type)?.name ?? type;
  const types = units.map(({ at, layer, type }) => [`${at} ${layer}`, nameOf(type)] as const);
  const played = describeOrders(moment.played, new Map(types));
  const suggested = describeOrders(moment.suggested, new Map(types));
  const rows = Array.from({ length: Math.max(played.length, suggested.length) }, (_, row) => row);
  const columns = [
    column("Played", "left", (row: number) => played[row] ?? ""),
    column("search, knowing the same", "left", (row: number) => suggested[row] ?? ""),
  ];
  const title = `Turn ${moment.turn} cost about ${moment.cost.toFixed(2)} points`;
  return toTerminal([note(title), grid(columns, rows)]);
}

export function formatReview(review: Review, record: GameRecord, player?: string): string {
  const { side, start, play, luck, end, finished, turns, moments } = review;
  const { scenario, seed, controls } = record.header;
  const title = `${player ?? controls[side]} as ${side} in ${scenario.name}, seed ${seed}`;
  const ending = finished ? "result" : "expected where the record stops";
  const sum = `Expected ${start.toFixed(2)} at the start, play ${formatSigned(play)}, luck ${formatSigned(luck)}, ${ending} ${end.toFixed(2)}`;
  return [
    `${plainText(title)}\n${sum}`,
    toTerminal([grid(TURN_COLUMNS, turns)]),
    ...moments.map((moment) => formatMoment(moment, record, side)),
    ...(moments.length === 0 ? ["No turn was clearly worse than that of search."] : []),
    ...(pointsTableOf(String(scenario.name)) ? [] : [OFF_THE_LADDER]),
  ].join("\n\n");
}
