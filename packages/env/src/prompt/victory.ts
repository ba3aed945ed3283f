/** A scenario's victory conditions in words, each with the points that it gives the reader. */
import type { Outcome, VictoryTest } from "@lgeneral-bench/client";
import { formatHex, type Scenario } from "@lgeneral-bench/scenarios";
import { formatHexSet } from "../text/hexes.js";
import { joinParts, oneLine } from "../text/legend.js";

export function formatVictory(facts: Scenario, side: string): string {
  const { victory, turns, turn_limit } = facts;
  const scores: (number | null)[] = [];
  const verdict = (result: Pick<Outcome, "label" | "winner">): string => {
    const { outcome, points } = gradeOf(facts, result, side);
    scores.push(points);
    return points === null ? outcome : `${outcome}, score ${points}`;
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
      `At once if a side has no units, reserves included. Destroying every enemy: ${verdict({ label: "annihilation", winner: side })}. Losing every unit: ${verdict({ label: "annihilation", winner: enemy })}.`,
    victory.check === "every_turn"
      ? `The first of these that holds, checked after each fight or capture and after turn ${turns}:`
      : `After turn ${turns}, the first of these that holds:`,
    ...conditions,
    `- ${victory.check === "every_turn" ? "none by then" : "otherwise"}: ${verdict(victory.otherwise)}`,
    turn_limit !== undefined &&
      turn_limit < turns &&
      `This game is stopped after turn ${turn_limit}.`,
    scores.includes(null) || (turn_limit ?? turns) < turns
      ? "Short of a win, you are graded on enemy units destroyed and objectives held."
      : scores.every((score) => score === 0 || score === 1) &&
        "It is won or lost: nothing else earns credit.",
  ]);
}

/** What a result would be to the side. The winner's allies win with it. */
function gradeOf(
  { sides, points: table = {} }: Scenario,
  { label, winner }: Pick<Outcome, "label" | "winner">,
  side: string,
): { outcome: string; points: number | null } {
  const row = Object.hasOwn(table, label) ? table[label] : undefined;
  if (winner === null) return { outcome: "draw", points: row ? 0.5 : null };
  const wins = winner === side || sides.find(({ id }) => id === winner)?.allies.includes(side);
  return { outcome: wins ? "win" : "loss", points: (wins ? row?.won : row?.lost) ?? null };
}

function formatTest({ turns }: Scenario, test: VictoryTest): string {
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
      return `no enemy of ${side} ${test.tag === undefined ? "is on the map" : `${tagged} is left`}`;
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
