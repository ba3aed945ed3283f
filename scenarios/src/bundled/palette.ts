/** Gives an editor everything bundled to paint with. */
import type { Scenario } from "../schema.js";
import { TARGET_TYPES, TYPE_IDS, UNIT_CLASSES, unitType } from "./roster.js";
import { MOVE_TYPES, TERRAIN_IDS, terrainFor, WEATHER_TYPES } from "./terrain.js";

/**
 * Adds each bundled terrain, weather and unit type that a scenario lacks, and keeps its own. A
 * scenario that is not built on the bundled tables comes back unchanged.
 */
export function withBundledPalette(scenario: Scenario): Scenario {
  const terrain = terrainFor(
    [TERRAIN_IDS],
    WEATHER_TYPES.map(({ id }) => id),
    [...MOVE_TYPES],
  );
  const isBundled =
    scenario.terrain.every(({ id }) => TERRAIN_IDS.includes(id)) &&
    scenario.weather_types.every(({ id }) => WEATHER_TYPES.some((type) => type.id === id)) &&
    scenario.move_types.every((id) => MOVE_TYPES.some((type) => type === id)) &&
    scenario.target_types.every((id, index) => TARGET_TYPES[index] === id) &&
    UNIT_CLASSES.every(({ id }) => scenario.unit_classes.some((own) => own.id === id));
  if (!isBundled) return scenario;
  const types = TYPE_IDS.map(unitType);
  const noAttack = Object.fromEntries(TARGET_TYPES.map((target) => [target, 0]));
  return structuredClone({
    ...scenario,
    target_types: [...TARGET_TYPES],
    move_types: [...MOVE_TYPES],
    weather_types: extended(scenario.weather_types, WEATHER_TYPES),
    terrain: extended(scenario.terrain, terrain).map((own) => {
      const bundled = Object.entries(find(terrain, own)?.effects ?? {});
      const effects = bundled.map(([weather, full]) => {
        const move_cost = { ...full.move_cost, ...own.effects[weather]?.move_cost };
        return [weather, { ...full, ...own.effects[weather], move_cost }];
      });
      return { ...own, effects: Object.fromEntries(effects) };
    }),
    unit_types: extended(scenario.unit_types, types).map((own) => ({
      ...own,
      attack: { ...noAttack, ...find(types, own)?.attack, ...own.attack },
    })),
  });
}

function find<T extends { id: string }>(items: readonly T[], { id }: T): T | undefined {
  return items.find((item) => item.id === id);
}

function extended<T extends { id: string }>(own: T[], bundled: readonly T[]): T[] {
  return [...own, ...bundled.filter((item) => !find(own, item))];
}
