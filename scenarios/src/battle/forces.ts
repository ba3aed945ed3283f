/** The armies of a generated battle: what they are made of, where they stand, and what odds do to them. */
import type { UnitBlueprint } from "../bundled/assemble.js";
import type { TypeId } from "../bundled/roster.js";
import type { Random } from "../fresh/random.js";
import { type Hex, hexDistance, sameHex } from "../hex.js";
import type { BattleKind, BattleSide, Field } from "./field.js";

/** Without the garrisons. */
export type Armies = Record<BattleSide, TypeId[]>;
export type PlacedUnit = UnitBlueprint & { strength: number };

const FULL_STRENGTH = 10;
/** In a meeting, a full garrison would hold its town with no help. */
const GARRISON = {
  base: { strength: 6, entrenchment: 2 },
  defence: { strength: 10, entrenchment: 4 },
};

const GUNS: TypeId[] = ["self-propelled-gun", "howitzer"];
const MOBILE: TypeId[] = [
  "infantry",
  "infantry",
  "medium-tank",
  "light-tank",
  "light-tank",
  "cavalry",
  "armored-car",
  "self-propelled-gun",
];
const DEFENSIVE: TypeId[] = ["infantry", "reservists", "anti-tank-gun", "light-tank", "cavalry"];
const AIRCRAFT: TypeId[] = ["dive-bomber", "fighter"];

function filled(core: TypeId[], count: number, choices: TypeId[], random: Random): TypeId[] {
  return [...core, ...Array.from({ length: count - core.length }, () => random.pick(choices))];
}

/** With its garrisons, each side has 6 to 12 units, by `size` from 0 to 4. In a meeting both have the same. */
export function raiseArmies(
  kind: BattleKind,
  size: number,
  withAircraft: boolean,
  random: Random,
): Armies {
  const spearhead: TypeId[] = ["infantry", "medium-tank", random.pick(GUNS)];
  const bomber: TypeId[] = withAircraft ? ["dive-bomber"] : [];
  const cover = withAircraft
    ? [random.pick<TypeId>(["anti-air-gun", "anti-air-gun", "fighter"])]
    : [];
  if (kind === "meeting") {
    const army = filled([...spearhead, ...bomber, ...cover], 5 + size, MOBILE, random);
    return { axis: army, allies: army };
  }
  const defenders = 4 + size;
  // The garrisons count for less in a large battle, so the attacker needs no extra unit there.
  const attackers = defenders + Number(defenders < 7);
  return {
    axis: filled([...spearhead, "self-propelled-gun", ...bomber], attackers, MOBILE, random),
    allies: filled(["howitzer", "light-tank", ...cover], defenders, DEFENSIVE, random),
  };
}

/** Defenders stand dug in behind their forward towns. All others set out from round their base. */
export function placeArmy(
  kind: BattleKind,
  side: BattleSide,
  army: readonly TypeId[],
  { canvas, posts }: Field,
  random: Random,
): PlacedUnit[] {
  const { towns, held, airfield } = posts[side];
  const [base, ...forward] = towns;
  const defends = kind === "assault" && side === "allies";
  /** 0 within the army's own ground. A crowded army spills over. */
  const strayOf = (hex: Hex): number =>
    defends
      ? Math.min(
          ...forward.map((town) => Math.max(0, hexDistance(hex, town) - 2, town[0] - hex[0])),
        )
      : Math.max(0, hexDistance(hex, base) - 3, 4 - Math.abs(hex[0] - canvas.middle));
  let free = canvas.plains();
  const take = (): Hex => {
    const least = Math.min(...free.map(strayOf));
    const at = random.pick(free.filter((hex) => strayOf(hex) === least));
    free = free.filter((hex) => !sameHex(hex, at));
    return at;
  };
  const hangars = [airfield, base];
  const garrisons = held.map(
    (at): PlacedUnit => ({
      type: "infantry",
      nation: side,
      at,
      ...GARRISON[defends ? "defence" : "base"],
    }),
  );
  const field = army.map((type): PlacedUnit => {
    const unit = { type, nation: side, strength: FULL_STRENGTH };
    if (AIRCRAFT.includes(type)) return { ...unit, at: hangars.shift() };
    if (defends) return { ...unit, at: take(), entrenchment: 1 };
    return { ...unit, at: take(), ...(type === "howitzer" && { transport: "lorry" }) };
  });
  return [...garrisons, ...field];
}

/** Rounding is carried from unit to unit, so that every per cent or two changes the army by a point. */
export function atForce(units: readonly PlacedUnit[], percent: number): PlacedUnit[] {
  let owed = 0;
  return units.map((unit) => {
    owed += unit.strength * percent;
    const strength = Math.max(1, Math.round(owed / 100));
    owed -= 100 * strength;
    return { ...unit, strength };
  });
}
