/**
 * Reads an LGeneral scenario's victory conditions and names the winner of each, which the file
 * does not: `defeat` is the first player's in most scenarios, but the second's in Otranto 1917.
 */
import { isOnMap, type MapSize } from "../hex.js";
import type {
  Scenario,
  ScenarioOutcome,
  ScenarioVictoryTest,
  Side,
  VictoryCondition,
} from "../schema.js";
import { readHexOnMap, readTag } from "./forces.js";
import type { Section } from "./section.js";

const MOST_ESCAPE_HEXES = 100;

export function readVictory(scenario: Section, sides: Side[], size: MapSize): Scenario["victory"] {
  const result = scenario.section("result");
  const players = scenario.list("players");
  const conditions = result.sections
    .filter(({ name }) => name === "cond")
    .map((section) => readCondition(section, players, size));
  const otherwise = readOutcome(result.optionalSection("else"), "defeat");
  const byLabel = labelReader(conditions, sides);
  return {
    check: result.optionalEntry("check")?.text === "last_turn" ? "last_turn" : "every_turn",
    conditions: conditions.map((condition) => ({
      ...condition,
      winner: isDraw(condition) ? null : (condition.winner ?? byLabel(condition) ?? null),
    })),
    otherwise: {
      ...otherwise,
      winner: isDraw(otherwise)
        ? null
        : (byLabel(otherwise) ?? survivor(conditions, sides) ?? null),
    },
  };
}

function readOutcome(section: Section | undefined, fallbackLabel: string): ScenarioOutcome {
  return {
    label: section?.optionalEntry("result")?.text ?? fallbackLabel,
    message: section?.optionalEntry("message")?.text ?? "",
    winner: null,
  };
}

/** A condition is won by the first player that its tests ask something of. */
function readCondition(section: Section, players: Section[], size: MapSize): VictoryCondition {
  const all = section.optionalSection("and")?.sections ?? [];
  const any = section.optionalSection("or")?.sections ?? [];
  if (all.length + any.length === 0) throw section.error('"cond" needs a test under "and" or "or"');
  const winner = [...all, ...any]
    .map((test) => test.optionalEntry("player")?.text)
    .find((id) => players.some(({ name }) => name === id));
  return {
    ...readOutcome(section, "undefined"),
    winner: winner ?? null,
    all: all.map((test) => readTest(test, players, size)),
    any: any.map((test) =>
      test.name === "units_escaped" ? { test: "always" } : readTest(test, players, size),
    ),
  };
}

function readTest(section: Section, players: Section[], size: MapSize): ScenarioVictoryTest {
  // Blanks count here: Piave's `entente` is not its player `entente  `, and so is nobody.
  const side = (): string | null => {
    const [id] = section.entry("player").rawValues;
    return players.find(({ rawName }) => rawName === id)?.name ?? null;
  };
  const test = section.name;
  switch (test) {
    case "control_all_hexes":
      return { test, side: side() };
    case "control_hex":
      return { test, side: side(), at: readHexOnMap(section, size) };
    case "control_hex_num":
      return { test, side: side(), count: section.entry("count").integer() };
    case "turns_left":
      return { test, count: section.entry("count").integer(-Infinity) };
    case "units_killed":
    case "units_saved":
      return { test, side: side(), tag: readTag(section) };
    case "units_escaped": {
      const hexes = section.optionalEntry("coordinates")?.hexes() ?? [];
      const count = section.optionalEntry("count");
      return {
        test,
        side: side(),
        tag: readTag(section),
        hexes: hexes.slice(0, MOST_ESCAPE_HEXES).filter((hex) => isOnMap(hex, size)),
        ...(count && { count: count.integer() }),
        remove: section.optionalEntry("remove")?.text.startsWith("1") ?? false,
      };
    }
    default:
      return { test: "always" };
  }
}

function wordsOf(label: string): string[] {
  return label.toLowerCase().split(/[^\p{L}\p{N}]+/u);
}

function isDraw({ label }: ScenarioOutcome): boolean {
  return wordsOf(label).some((word) => /^(draw|tie|stalemate)$/.test(word));
}

/** Whether a label is good news for the side that it speaks for; `undefined` if it does not say. */
function isGoodNews(label: string): boolean | undefined {
  const words = wordsOf(label);
  if (words.some((word) => /^(defeat|loss|lost|loses?)$/.test(word))) return false;
  return words.some((word) => /^(major|minor|victory|wins?|won)$/.test(word)) || undefined;
}

function enemyOf(id: string | undefined, sides: Side[]): string | undefined {
  const allies = sides.find((side) => side.id === id)?.allies ?? [];
  return sides.find((side) => side.id !== id && !allies.includes(side.id))?.id;
}

/**
 * Gives the winner that a label means. A label such as `blue_wins` speaks for the side that it
 * names. The others all speak for one side: the one that the conditions show, or else the first.
 */
function labelReader(
  conditions: ScenarioOutcome[],
  sides: Side[],
): (outcome: ScenarioOutcome) => string | undefined {
  const named = (label: string): string | undefined =>
    sides.find(({ id }) => id === label || wordsOf(label).includes(id.toLowerCase()))?.id;
  const unless = (good: boolean, id: string | undefined): string | undefined =>
    good ? id : enemyOf(id, sides);
  const [speaker = sides[0]?.id] = conditions.flatMap(({ label, winner }) => {
    const good = isGoodNews(label);
    return winner === null || good === undefined || named(label) ? [] : [unless(good, winner)];
  });
  return ({ label }) => {
    const good = isGoodNews(label);
    if (named(label)) return unless(good ?? true, named(label));
    return good === undefined ? undefined : unless(good, speaker);
  };
}

/** If every condition is one side's to meet, its enemy wins by preventing them. */
function survivor(conditions: ScenarioOutcome[], sides: Side[]): string | undefined {
  const [challenger, ...others] = new Set(conditions.flatMap(({ winner }) => winner ?? []));
  return challenger !== undefined && others.length === 0 ? enemyOf(challenger, sides) : undefined;
}
