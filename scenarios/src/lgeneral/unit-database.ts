/** Reads LGeneral's unit databases, and picks the types that can matter to a scenario. */
import { type Scenario, type ScenarioUnitType, UNIT_FLAGS, type UnitClass } from "../schema.js";
import type { Section } from "./section.js";

export type UnitDatabase = Pick<
  Scenario,
  "target_types" | "move_types" | "unit_classes" | "unit_types"
>;

const PURCHASE = new Map<string | undefined, UnitClass["purchase"]>([
  ["normal", "normal"],
  ["trsp", "transport"],
]);

/** The main database defines the lists; the added ones only append types. */
export function readUnitDatabase(main: Section, added: Section[]): UnitDatabase {
  const names = (list: string): string[] => [...new Set(main.list(list).map(({ name }) => name))];
  const classId = uniqueIds();
  const lists = {
    target_types: names("target_types"),
    move_types: names("move_types"),
    unit_classes: main.list("unit_classes").map((section) => ({
      id: classId(section.name),
      name: section.displayName(),
      purchase: PURCHASE.get(section.optionalEntry("purchase")?.text) ?? "none",
    })),
  };
  const typeId = uniqueIds();
  const unit_types = [main, ...added]
    .flatMap((database) => database.list("unit_lib"))
    .map((section) => readUnitType(section, typeId(section.name), lists));
  return { ...lists, unit_types };
}

/** A lookup finds the first of an id, but later ones can be bought: they become `ID#2` and so on. */
function uniqueIds(): (id: string) => string {
  const counts = new Map<string, number>();
  return (id) => {
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count === 1 ? id : `${id}#${count}`;
  };
}

function readUnitType(
  section: Section,
  id: string,
  lists: Omit<UnitDatabase, "unit_types">,
): ScenarioUnitType {
  const number = (name: string): number => section.entry(name).integer();
  const optional = (name: string): number => section.optionalEntry(name)?.integer() ?? 0;
  const knownOrFirst = (name: string, ids: string[]): string => {
    const { text } = section.entry(name);
    return ids.includes(text) ? text : (ids[0] ?? text);
  };
  const attack = section.section("attack");
  return {
    id,
    name: section.displayName(),
    class: knownOrFirst(
      "class",
      lists.unit_classes.map((each) => each.id),
    ),
    target_type: knownOrFirst("target_type", lists.target_types),
    move_type: knownOrFirst("move_type", lists.move_types),
    initiative: number("initiative"),
    spotting: number("spotting"),
    movement: number("movement"),
    range: number("range"),
    ammo: number("ammo"),
    fuel: number("fuel"),
    attack_count: attack.entry("count").integer(),
    attack: Object.fromEntries(
      lists.target_types.map((target) => [target, attack.entry(target).integer(-Infinity)]),
    ),
    ground_defense: number("def_ground"),
    air_defense: number("def_air"),
    close_defense: number("def_close"),
    flags: section.words("flags", UNIT_FLAGS),
    nation: section.optionalEntry("nation")?.text,
    cost: optional("cost"),
    start_year: optional("start_year"),
    start_month: optional("start_month"),
    last_year: optional("last_year"),
  };
}

/**
 * Of hundreds of types, a game can meet only those that its units and transports have and those on
 * sale. The strongest on land, at sea and in the air stay too: `cpu` rates its purchases against them.
 */
export function relevantTypes(
  types: ScenarioUnitType[],
  { sides, units, date }: Pick<Scenario, "sides" | "units" | "date">,
): ScenarioUnitType[] {
  const ids = new Set([
    ...units.flatMap((unit) => [unit.type, unit.transport]),
    ...sides.flatMap((side) => [side.air_transport?.type, side.sea_transport?.type]),
    ...strongestOfEachDomain(types).map(({ id }) => id),
  ]);
  return types.filter((type) => ids.has(type.id) || isOnSale(type, date));
}

function isOnSale(type: ScenarioUnitType, date: string): boolean {
  const year = Number(date.slice(0, 4));
  const begun =
    type.start_year < year ||
    (type.start_year === year && type.start_month <= Number(date.slice(5, 7)));
  const ended = type.last_year !== 0 && type.last_year < year;
  return type.nation !== undefined && type.cost > 0 && begun && !ended;
}

function strongestOfEachDomain(types: ScenarioUnitType[]): ScenarioUnitType[] {
  const strongest = new Map<string, ScenarioUnitType>();
  for (const type of types) {
    const best = strongest.get(domainOf(type));
    if (!best || rating(type) > rating(best)) strongest.set(domainOf(type), type);
  }
  return [...strongest.values()];
}

function domainOf({ flags }: ScenarioUnitType): "air" | "sea" | "land" {
  if (flags.includes("flying")) return "air";
  return flags.includes("swimming") ? "sea" : "land";
}

/** Orders the types of one domain as LGeneral's computer player does. */
function rating(type: ScenarioUnitType): number {
  const [soft = 0, hard = 0, air = 0, naval = 0] = Object.values(type.attack);
  const size = (attack: number): number => (attack >= 0 ? attack : Math.trunc(-attack / 2));
  const domain = domainOf(type);
  const fire = {
    air: soft + hard + 2 * size(air) + naval,
    sea: soft + hard + air + 2 * naval,
    land: 2 * size(soft) + 2 * size(hard) + size(air) + naval,
  }[domain];
  const close = domain === "land" && type.flags.includes("infantry") ? 5 : type.close_defense;
  const [defence, reach] =
    domain === "air"
      ? [
          type.ground_defense + 2 * type.air_defense,
          Math.trunc(Math.min(type.fuel, 80) / 5) + Math.trunc(type.movement / 2),
        ]
      : [
          2 * type.ground_defense + type.air_defense + close,
          Math.trunc(Math.min(type.fuel, 60) / 4) + type.movement,
        ];
  const offence = fire + type.initiative + 2 * type.range;
  return 2 * offence + 2 * defence + Math.min(type.ammo, 12) + reach;
}
