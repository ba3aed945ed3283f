/** What every operation's scenario says, whatever its kind. */
import { SCENARIO_FORMAT, type ScenarioInput } from "../schema.js";
import type { Draft, Outlook } from "./draft.js";
import { describeReport } from "./orders.js";

const WON_OR_LOST = { won: 1, lost: 0 };
const SIDES = Object.entries({ axis: "Axis", allies: "Allies" });

type Frame = Pick<
  ScenarioInput,
  | "format"
  | "name"
  | "credit"
  | "date"
  | "turns"
  | "weather"
  | "forecast"
  | "news"
  | "points"
  | "options"
  | "forbidden_orders"
  | "sides"
  | "nations"
  | "map"
> & { victory: Required<ScenarioInput["victory"]> };

export function frameOf(
  size: number,
  { rows, weather, outlooks }: Pick<Draft, "rows" | "weather" | "outlooks">,
): Frame {
  return {
    format: SCENARIO_FORMAT,
    name: `operations/${size}`,
    credit: "LGeneral-bench, MIT licence",
    date: "1939-09-01",
    turns: weather.length,
    weather,
    // A spell in doubt stays out of the forecast, so that its report has to be remembered.
    forecast: {
      known_from: weather.map((_, index) =>
        outlooks.some((outlook) => covers(outlook, index + 1)) ? index : 1,
      ),
    },
    news: outlooks.map((outlook) => ({
      turn: outlook.told,
      text: describeReport(outlook, weather),
    })),
    points: { success: WON_OR_LOST, failure: WON_OR_LOST },
    options: { fog: false, deployment_turn: false, purchase: false },
    forbidden_orders: ["supply", "merge", "split", "disband", "refund"],
    victory: {
      check: "every_turn",
      conditions: [
        { label: "success", winner: "axis", all: [{ test: "control_all_hexes", side: "axis" }] },
      ],
      otherwise: { label: "failure", winner: "allies" },
    },
    sides: SIDES.map(([id, name]) => ({ id, name, nations: [id] })),
    nations: SIDES.map(([id, name]) => ({ id, name })),
    map: { width: rows[0]?.length ?? 0, height: rows.length, rows },
  };
}

function covers({ from, either }: Outlook, turn: number): boolean {
  return turn >= from && turn < from + either.length;
}
