/** `plan`: what a question would cost on each protocol. */

import { formatDollars, formatPercent } from "@lgeneral-bench/leaderboard";
import { column, grid, note, toTerminal } from "@lgeneral-bench/leaderboard/internal";
import { type Plan, type PlanOptions, planQuestion } from "@lgeneral-bench/runner";
import { ASSUMED_TOKENS_PER_SECOND, type Quote } from "@lgeneral-bench/runner/internal";
import { findProtocol } from "@lgeneral-bench/scorer/internal";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";

interface PlanFlags extends CommonOptions, Omit<PlanOptions, "models" | "protocols"> {
  model: string[];
  protocol?: string[];
}

function inUnit(value: number, { unit }: Quote): string {
  return unit === "points" ? `${value.toFixed(3)} points` : `${value.toFixed(2)} ${unit}s`;
}

const COLUMNS = [
  column<Quote>("Protocol", "left", ({ protocol }) => protocol),
  column<Quote>("Games each", "right", ({ games }) => String(games)),
  column<Quote>("Dollars", "right", ({ dollars }) => formatDollars(dollars)),
  column<Quote>("Hours", "right", ({ hours }) => hours.toFixed(1)),
  column<Quote>("Finds a gap of", "right", (quote) => inUnit(quote.gap, quote)),
  column<Quote>("Chance", "right", ({ power }) => formatPercent(power)),
  column<Quote>("Interval", "right", (quote) => `±${inUnit(quote.interval, quote)}`),
  column<Quote>(
    "",
    "left",
    ({ problem, unit }) => problem ?? (unit === "size" ? "measures planning, not strength" : ""),
  ),
];

function advice({ protocol, unit, games, seeds }: Quote, { budget }: PlanFlags): string {
  const length =
    unit === "points" ? `--n-arena ${seeds.arena} --n-poland ${seeds.poland}` : `--games ${games}`;
  const why =
    budget === undefined ? "is the cheapest for this question" : "tells the most for this budget";
  const ranked = findProtocol(protocol)?.scale?.games ?? 0;
  const rank = games < ranked ? ` A rank on the leaderboard takes ${ranked} games, though.` : "";
  return `Protocol ${protocol} ${why}.${rank} To play it, give run your models and: --protocol ${protocol} ${length}`;
}

function assumptions({ quotes }: Plan): string[] {
  const models = (quotes[0]?.models ?? []).map(({ name, measured }, at) => {
    const played = quotes.flatMap(({ protocol, models }) =>
      models[at]?.played ? `${models[at].played} on ${protocol}` : [],
    );
    const cost = measured
      ? "its cost and speed are those of its past turns"
      : `it has played no turn here, so it is taken to use the usual tokens for its thinking level, at ${ASSUMED_TOKENS_PER_SECOND} a second, in games that run to their last turn`;
    return `${name}: ${cost}.${played[0] ? ` Games already played cost nothing more, and give its scatter: ${played.join(", ")}.` : ""}`;
  });
  return [
    ...models,
    "Without past games on a protocol, a model is taken to scatter as usual, and to score away from both ends of its scale.",
    "Points and levels are converted at even odds. The chance is that of compare's verdict at 95%, asked once at the end.",
    "Dollars are for all the models together, and hours for one model after another.",
  ];
}

export async function plan(flags: PlanFlags): Promise<void> {
  const planned = await planQuestion({ ...flags, models: flags.model, protocols: flags.protocol });
  const best = planned.quotes.find(({ protocol }) => protocol === planned.best);
  const assumed = assumptions(planned);
  print(flags, { ...planned, assumptions: assumed }, ({ quotes }) =>
    [
      toTerminal([
        grid(COLUMNS, quotes),
        note(best ? advice(best, flags) : "No protocol can answer this question."),
      ]),
      ["Assumptions:", ...assumed.map((line) => toTerminal([note(`- ${line}`)]))].join("\n"),
    ].join("\n\n"),
  );
}
