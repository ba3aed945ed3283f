/** Writes a draft tour out as a scenario. */
import { type Hex, sameHex } from "../hex.js";
import { type Scenario, type ScenarioInput, scenarioSchema } from "../schema.js";
import { BOUNTY, type Draft } from "./draft.js";
import { frameOf } from "./frame.js";
import { describe } from "./orders.js";
import { tablesFor, type UnitId, unitTypeOf, WEATHERS } from "./tables.js";

type Placed = ScenarioInput["units"][number] & { type: UnitId };

export function assembleTour(draft: Draft, size: number, horizon: number): Scenario {
  const { rows, outlooks, patrol, prices, help, home } = draft;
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
  const unitTypes = [...new Set(types)].map((id) => ({
    ...unitTypeOf(id),
    ...(id === "tank" && { movement: draft.speed }),
    ...(prices[id] && { nation: "axis", cost: prices[id] + (home ? 0 : BOUNTY) }),
  }));
  const frame = frameOf(size, draft);
  const [own, enemy] = frame.sides;
  const { conditions, otherwise } = frame.victory;
  const wrecked = { ...otherwise, all: [{ test: "units_killed", side: "allies", tag: "tank" }] };
  return scenarioSchema.parse({
    ...frame,
    description: describe(draft),
    options: { ...frame.options, purchase: buys },
    victory: {
      ...frame.victory,
      conditions: [...conditions, ...(patrol.length > 0 ? [wrecked] : [])],
    },
    sides: [
      {
        ...own,
        ...(buys && { unit_limit: 2 }),
        ...(help.barge && { sea_transport: { type: "barge", count: 1 } }),
      },
      enemy,
    ],
    flags: [
      ...depots.map((at) => ({ at, nation: "axis" })),
      ...objectives.map((at) => ({ at, nation: "allies", objective: true })),
    ],
    units,
    ...tablesFor(rows, unitTypes, WEATHERS),
    operation: { size, horizon, outlooks, ...(patrol.length > 0 && { patrol }) },
  });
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
