/** A review, for a terminal. */
import { describeMistake, describeOrders, makeCatalogue } from "@lgeneral-bench/board";
import {
  type GameRecord,
  type Mistake,
  type Order,
  positionAt,
  type Review,
  type ReviewMoment,
  type ReviewTurn,
} from "@lgeneral-bench/client";
import { reviewVerdict } from "@lgeneral-bench/client/internal";
import { formatSigned } from "@lgeneral-bench/leaderboard";
import {
  column,
  grid,
  note,
  plainText,
  type TextColumn,
  toTerminal,
} from "@lgeneral-bench/leaderboard/internal";

const LEGEND =
  "Expected: the points if both sides played on as master does. Own and Enemy: what each side's orders changed, luck aside.";
const BAR_WIDTH = 20;

const TURN_COLUMNS: TextColumn<ReviewTurn>[] = [
  column("Turn", "right", ({ turn }) => String(turn)),
  column("Own", "right", ({ own, error }) => `${formatSigned(own)} ± ${error.toFixed(2)}`),
  column("Enemy", "right", ({ play, own }) => formatSigned(play - own)),
  column("Luck", "right", ({ luck }) => formatSigned(luck)),
  column("Expected", "right", ({ expected }) => expected.toFixed(2)),
  column(`0${"1".padStart(BAR_WIDTH - 1)}`, "left", ({ expected }) =>
    "█".repeat(Math.round(expected * BAR_WIDTH)),
  ),
];

function formatMoment(moment: ReviewMoment, record: GameRecord, side: string): string {
  const position = positionAt(record, side, moment.step);
  const catalogue = makeCatalogue(record.header.scenario);
  const describe = (orders: Order[]): string[] =>
    orders.length > 0 ? describeOrders(orders, position, catalogue, moment.reserve) : ["No orders"];
  const [played, suggested] = [describe(moment.played), describe(moment.suggested)];
  const rows = Array.from({ length: Math.max(played.length, suggested.length) }, (_, row) => row);
  const columns = [
    column("Played", "left", (row: number) => played[row] ?? ""),
    column("master, knowing the same", "left", (row: number) => suggested[row] ?? ""),
  ];
  const title = `Turn ${moment.turn} cost ${moment.cost.toFixed(2)} ± ${moment.error.toFixed(2)} points`;
  return toTerminal([note(title), grid(columns, rows)]);
}

function formatMistake(mistake: Mistake, record: GameRecord, side: string): string {
  const position = positionAt(record, side, mistake.step);
  const words = describeMistake(mistake, position, makeCatalogue(record.header.scenario));
  const before = words.played.slice(0, -1).join("; ");
  const columns = [
    column("Turn", "right", (row: number) => String(mistake.turn + row)),
    column("A line that would have won", "left", (row: number) => words.line[row] ?? ""),
  ];
  return toTerminal([
    note(`The fatal order: ${words.played.at(-1)}${before && ` (after: ${before})`}`),
    grid(columns, [...words.line.keys()]),
  ]);
}

export function formatReview(review: Review, record: GameRecord, player?: string): string {
  const { scenario, seed, controls } = record.header;
  const title = plainText(
    `${player ?? controls[review.side]} as ${review.side} in ${scenario.name}, seed ${seed}`,
  );
  if (review.cannot_judge !== null) return `${title}\n${reviewVerdict(review)}`;
  if ("mistake" in review) {
    const details = review.mistake ? [formatMistake(review.mistake, record, review.side)] : [];
    return [`${title}\n${reviewVerdict(review)}`, ...details].join("\n\n");
  }
  const { side, start, play, own, luck, end, finished, turns, moments } = review;
  const ending = finished ? "result" : "expected where the record stops";
  const changes = `own orders ${formatSigned(own)}, the enemy's ${formatSigned(play - own)}, luck ${formatSigned(luck)}`;
  return [
    `${title}\nExpected ${start.toFixed(2)} at the start, ${changes}, ${ending} ${end.toFixed(2)}`,
    toTerminal([grid(TURN_COLUMNS, turns), note(LEGEND)]),
    reviewVerdict(review),
    ...moments.map((moment) => formatMoment(moment, record, side)),
  ].join("\n\n");
}
