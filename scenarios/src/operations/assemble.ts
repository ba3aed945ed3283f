/** Writes a draft out as a scenario. */
import { type Hex, sameHex } from "../hex.js";
import { SCENARIO_FORMAT, type Scenario, type ScenarioInput, scenarioSchema } from "../schema.js";
import { BOUNTY, type Draft, type Outlook } from "./draft.js";
import { describe, describeReport } from "./orders.js";
import { tablesFor, type UnitId } from "./tables.js";

type Placed = ScenarioInput["units"][number] & { type: UnitId };

const WON_OR_LOST = { won: 1, lost: 0 };
const SIDES = { axis: "Axis", allies: "Allies" };

export function assembleOperation(draft: Draft, size: number, horizon: number): Scenario {
  const { rows, weather, outlooks, patrol, prices, help, home } = draft;
  const buys = help.bought === true;
  const units = unitsOf(draft);
  const types = [
    ...units.map(({ type }) => type),
    ...(Object.keys(prices) as UnitId[]),
    ...(help.barge ? (["barge"] as const) : []),
  ];
  const depots = [home, ...(buys ? [draft.dock, draft.battery] : [])].filter(Boolean);
  const objectives = draft.towns.filter((town) => !home || !sameHex(town, home));
  // Until there is a home, the solver counts it as captured, with the prestige for that.
  const costs = Object.entries(prices).map(([id, price]) => [id, price + (home ? 0 : BOUNTY)]);
  const failure = { label: "failure", winner: "allies" };
  return scenarioSchema.parse({
    format: SCENARIO_FORMAT,
    name: `operations/${size}`,
    description: describe(draft),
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
    options: { fog: false, deployment_turn: false, purchase: buys },
    forbidden_orders: ["supply", "merge", "split", "disband", "refund"],
    victory: {
      check: "every_turn",
      conditions: [
        { label: "success", winner: "axis", all: [{ test: "control_all_hexes", side: "axis" }] },
        ...(patrol.length > 0
          ? [{ ...failure, all: [{ test: "units_killed", side: "allies", tag: "tank" }] }]
          : []),
      ],
      otherwise: failure,
    },
    sides: [
      {
        id: "axis",
        name: SIDES.axis,
        nations: ["axis"],
        ...(buys && { unit_limit: 2 }),
        ...(help.barge && { sea_transport: { type: "barge", count: 1 } }),
      },
      { id: "allies", name: SIDES.allies, nations: ["allies"] },
    ],
    nations: Object.entries(SIDES).map(([id, name]) => ({ id, name })),
    map: { width: rows[0]?.length, height: rows.length, rows },
    flags: [
      ...depots.map((at) => ({ at, nation: "axis" })),
      ...objectives.map((at) => ({ at, nation: "allies", objective: true })),
    ],
    units,
    ...tablesFor(rows, types, Object.fromEntries(costs), draft.speed),
    operation: { size, horizon, outlooks, ...(patrol.length > 0 && { patrol }) },
  });
}

function covers({ from, either }: Outlook, turn: number): boolean {
  return turn >= from && turn < from + either.length;
}

function unitsOf({ help, tank, dock, battery, roadblocks, patrol }: Draft): Placed[] {
  const place = (type: UnitId, nation: string, at: Hex | undefined): Placed[] =>
    at ? [{ type, nation, at }] : [];
  return [
    { type: "tank", nation: "axis", at: tank, ...(patrol.length > 0 && { tag: "tank" }) },
    ...(help.bought
      ? []
      : [...place("engineers", "axis", dock), ...place("howitzer", "axis", battery)]),
    ...roadblocks.flatMap((at) => place("roadblock", "allies", at)),
    ...place("train", "allies", patrol[0]),
  ];
}
