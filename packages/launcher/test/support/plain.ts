/** Small positions on an open plain, in which a built-in player's habits show. */
import { readFileSync } from "node:fs";
import { parseRecord, positionAt } from "@lgeneral-bench/client";
import { bundledScenario, parseScenario } from "@lgeneral-bench/scenarios";
import { playBuiltIn } from "../../src/index.js";
import { scratchFile } from "./play.js";

export const POLAND = bundledScenario("Poland");
const GUN = bundledScenario("Benchmark").unit_types.find(({ id }) => id === "self-propelled-gun");
const MOBILE_GUN = { ...GUN, attack: { ...GUN.attack, air: 0 } };
const [WIDTH, HEIGHT] = [19, 11];
export const HOME = [2, 5];
export const GOAL = [16, 5];

const force = (nation) => (type, at, more) => ({ type, nation, at, strength: 10, ...more });
export const [ours, theirs] = [force("germany"), force("poland")];
export const flag = (nation, at, objective = true) => ({ nation, at, objective });

/** An open plain with a town at each end. The Axis must take every objective, unless it `defends`; or, `byTowns`, hold more of them at the end. */
function plain({
  units,
  flags = [],
  weather = [],
  turns = 10,
  defends = false,
  byTowns = false,
  airfield = null,
}) {
  const allFlags = [flag("germany", HOME), flag("poland", GOAL), ...flags];
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => {
      if (x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0) return "#";
      if (`${airfield}` === `${x},${y}`) return "A";
      return allFlags.some(({ at }) => `${at}` === `${x},${y}`) ? "T" : ".";
    }).join(""),
  );
  const [attacker, defender] = defends ? ["allies", "axis"] : ["axis", "allies"];
  const all = [{ test: byTowns ? "more_objectives" : "control_all_hexes", side: attacker }];
  return parseScenario({
    ...POLAND,
    unit_types: [...POLAND.unit_types, MOBILE_GUN],
    turns,
    weather: Array.from({ length: turns }, (_, turn) => weather[turn] ?? "fair"),
    map: { width: WIDTH, height: HEIGHT, rows, names: [] },
    sides: POLAND.sides.map((side) => ({ ...side, prestige: Array(turns).fill(0) })),
    forbidden_orders: ["purchase"],
    flags: allFlags,
    units,
    victory: {
      check: byTowns ? "last_turn" : "every_turn",
      conditions: [{ label: "taken", message: "", winner: attacker, all }],
      otherwise: { label: "held", message: "", winner: defender },
    },
  });
}

/** The Axis's side of a game: its events, and its units at the end of each of its turns. */
export async function play(player, enemy, position) {
  const path = scratchFile();
  await playBuiltIn({
    scenario: plain(position),
    controls: [player, enemy],
    seed: 1,
    record: path,
  });
  const record = parseRecord(readFileSync(path, "utf8"));
  const own = record.steps.flatMap((step, at) => (step.side === "axis" ? [{ ...step, at }] : []));
  const ends = own.filter(({ action }) => action.type === "end_turn");
  /** Its orders in so many turns. */
  const upTo = (turns) => own.filter(({ at }) => at <= (ends[turns - 1]?.at ?? Infinity));
  const unitsAt = (at) => positionAt(record, "axis", at).units.filter((u) => u.side === "axis");
  return {
    own,
    upTo,
    eventsUpTo: (turns) => upTo(turns).flatMap(({ views }) => views.axis.events ?? []),
    won: record.result.winner === "axis",
    unitsAt,
    ends: ends.map(({ at }) => unitsAt(at)),
  };
}

export const find = (units, type) => units.find((unit) => unit.type === type);
export const GARRISON = theirs("infantry", GOAL, { entrenchment: 4 });
