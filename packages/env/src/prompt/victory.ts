/** A scenario's victory conditions in words, each with the points that it gives the reader. */
import type { Outcome, ScenarioFacts, VictoryTest } from "@lgeneral-bench/client";
import { formatHex } from "@lgeneral-bench/scenarios";
import { ARENA_POINTS, gradeGame, type PointsTable, pointsTableOf } from "@lgeneral-bench/scorer";
import { formatHexSet } from "../text/hexes.js";
import { joinParts, oneLine } from "../text/legend.js";

export function formatVictory(facts: ScenarioFacts, side: string): string {
  const { victory, turns, turn_limit } = facts;
  const table = tableOf(facts);
  const verdict = (result: Pick<Outcome, "label" | "winner">): string => {
    const { outcome, points } = gradeGame({ table, side, status: "finished", result });
    return points === null
      ? `${outcome} (${oneLine(result.label)})`
      : `${outcome}, score ${points}`;
  };
  const enemy = facts.sides.find(({ id }) => id !== side)?.id ?? null;
  const conditions = victory.conditions.map((condition) => {
    const words = (tests: VictoryTest[]): string[] => tests.map((test) => formatTest(facts, test));
    const either = words(condition.any).join(" or ");
    const needs = [...words(condition.all), condition.any.length > 1 ? `(${either})` : either];
    return `- ${joinParts(" and ", needs) || "always"}: ${verdict(condition)}`;
  });
  return joinParts("\n", [
    "# How it ends",
    facts.end_when_no_units &&
      `At once if a side has no units. Destroying every enemy: ${verdict({ label: "annihilation", winner: side })}. Losing every unit: ${verdict({ label: "annihilation", winner: enemy })}.`,
    victory.check === "every_turn"
      ? `The first of these that holds, checked after each fight or capture and after turn ${turns}:`
      : `After turn ${turns}, the first of these that holds:`,
    ...conditions,
    `- ${victory.check === "every_turn" ? "none by then" : "otherwise"}: ${verdict(victory.otherwise)}`,
    turn_limit !== undefined &&
      turn_limit < turns &&
      `This game is stopped after turn ${turn_limit}.`,
    (!table || (turn_limit ?? turns) < turns) &&
      "Short of a win, you are graded on enemy units destroyed and objectives held.",
  ]);
}

/** Generated arenas are known by their labels. */
function tableOf({ name, victory }: ScenarioFacts): PointsTable | null {
  const isArena = [...victory.conditions, victory.otherwise].every(({ label }) =>
    Object.hasOwn(ARENA_POINTS, label),
  );
  return pointsTableOf(name) ?? (isArena ? ARENA_POINTS : null);
}

function formatTest({ turns }: ScenarioFacts, test: VictoryTest): string {
  const side = test.side ?? "any side";
  const tagged = `tagged "${oneLine(test.tag ?? "")}"`;
  switch (test.test) {
    case "control_all_hexes":
      return `${side} holds every objective`;
    case "control_hex":
      return `${side} holds ${test.at && formatHex(test.at)}`;
    case "control_hex_num":
      return `${side} holds at least ${test.count} objectives`;
    case "turns_left":
      return `it is turn ${turns - (test.count ?? 0)} or earlier`;
    case "units_killed":
      return `no enemy of ${side} ${tagged} is left`;
    case "units_saved":
      return `${side} has all its units ${tagged}`;
    case "units_escaped":
      return `${test.count === undefined ? "all" : `exactly ${test.count}`} ${side} units ${tagged} reach ${formatHexSet(test.hexes ?? [])}`;
    case "always":
      return "always";
    case "more_objectives":
      return `${side} holds more objectives`;
    case "more_units":
      return `${side} has more units, whatever their strength`;
  }
}
