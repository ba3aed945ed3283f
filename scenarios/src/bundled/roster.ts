/** The bundled unit types, of September 1939. Every number is this project's own invention. */
import type { ScenarioUnitType, UnitClass, UnitFlag } from "../schema.js";
import type { MoveType } from "./terrain.js";

/** In the order that the `cpu` player assumes. */
export const TARGET_TYPES = ["soft", "hard", "air"] as const;
type TargetType = (typeof TARGET_TYPES)[number];

/** The rules go by position: the eighth class cannot merge, and `cpu` moves the tenth and eleventh first. */
export const UNIT_CLASSES = [
  { id: "infantry", name: "Infantry", purchase: "normal" },
  { id: "cavalry", name: "Cavalry", purchase: "normal" },
  { id: "tank", name: "Tank", purchase: "normal" },
  { id: "recon", name: "Reconnaissance", purchase: "normal" },
  { id: "anti-tank", name: "Anti-tank", purchase: "normal" },
  { id: "artillery", name: "Artillery", purchase: "normal" },
  { id: "air-defense", name: "Air defence", purchase: "normal" },
  { id: "fortification", name: "Fortification", purchase: "none" },
  { id: "fighter", name: "Fighter", purchase: "normal" },
  { id: "tactical-bomber", name: "Tactical bomber", purchase: "normal" },
  { id: "level-bomber", name: "Level bomber", purchase: "normal" },
  { id: "transport", name: "Transport", purchase: "transport" },
] as const satisfies readonly UnitClass[];

interface Design {
  name: string;
  class: (typeof UNIT_CLASSES)[number]["id"];
  target: TargetType;
  move: [type: MoveType, points: number];
  initiative: number;
  spotting: number;
  range?: number;
  ammo: number;
  fuel?: number;
  attack: [soft: number, hard: number, air: number];
  defense: [ground: number, air: number, close: number];
  cost: number;
  flags: UnitFlag[];
}

// biome-ignore format: a table
const ROSTER = {
  infantry: {
    name: "Infantry", class: "infantry", target: "soft", move: ["leg", 3], cost: 80,
    initiative: 2, spotting: 2, ammo: 5, attack: [8, 5, 0], defense: [9, 9, 9],
    flags: ["infantry"],
  },
  reservists: {
    name: "Reservists", class: "infantry", target: "soft", move: ["leg", 3], cost: 60,
    initiative: 1, spotting: 2, ammo: 4, attack: [6, 3, 0], defense: [8, 8, 8],
    flags: ["infantry"],
  },
  cavalry: {
    name: "Cavalry", class: "cavalry", target: "soft", move: ["leg", 5], cost: 90,
    initiative: 3, spotting: 3, ammo: 4, attack: [7, 4, 0], defense: [8, 7, 6],
    flags: [],
  },
  "light-tank": {
    name: "Light tank", class: "tank", target: "hard", move: ["tracked", 5], cost: 130,
    initiative: 4, spotting: 2, ammo: 5, fuel: 26, attack: [7, 6, 0], defense: [8, 9, 5],
    flags: ["tank", "low_entr_rate"],
  },
  "medium-tank": {
    name: "Medium tank", class: "tank", target: "hard", move: ["tracked", 4], cost: 180,
    initiative: 5, spotting: 2, ammo: 6, fuel: 22, attack: [9, 8, 0], defense: [10, 10, 6],
    flags: ["tank", "low_entr_rate"],
  },
  "armored-car": {
    name: "Armoured car", class: "recon", target: "hard", move: ["wheeled", 8], cost: 90,
    initiative: 4, spotting: 4, ammo: 4, fuel: 30, attack: [6, 4, 0], defense: [7, 8, 4],
    flags: ["recon", "low_entr_rate"],
  },
  "anti-tank-gun": {
    name: "Anti-tank gun", class: "anti-tank", target: "soft", move: ["towed", 2], cost: 70,
    initiative: 6, spotting: 1, ammo: 5, attack: [4, 12, 0], defense: [8, 8, 5],
    flags: ["anti_tank"],
  },
  howitzer: {
    name: "Howitzer", class: "artillery", target: "soft", move: ["towed", 2], cost: 130,
    initiative: 1, spotting: 1, range: 3, ammo: 5, attack: [12, 6, 0], defense: [5, 6, 3],
    flags: ["artillery", "attack_first", "suppr_fire", "turn_suppr", "ground_trsp_ok"],
  },
  "self-propelled-gun": {
    name: "Self-propelled gun", class: "artillery", target: "hard", move: ["tracked", 3], cost: 200,
    initiative: 1, spotting: 1, range: 2, ammo: 4, fuel: 18, attack: [11, 7, 0], defense: [7, 8, 4],
    flags: ["artillery", "attack_first", "low_entr_rate"],
  },
  "anti-air-gun": {
    name: "Anti-aircraft gun", class: "air-defense", target: "soft", move: ["towed", 2], cost: 90,
    initiative: 3, spotting: 1, range: 2, ammo: 5, attack: [0, 0, 10], defense: [6, 10, 4],
    flags: ["air_defense", "attack_first"],
  },
  fighter: {
    name: "Fighter", class: "fighter", target: "air", move: ["air", 10], cost: 220,
    initiative: 6, spotting: 3, ammo: 4, fuel: 60, attack: [3, 2, 10], defense: [9, 10, 0],
    flags: ["flying", "interceptor"],
  },
  "dive-bomber": {
    name: "Dive bomber", class: "tactical-bomber", target: "air", move: ["air", 10], cost: 260,
    initiative: 2, spotting: 2, ammo: 3, fuel: 60, attack: [9, 9, -4], defense: [9, 8, 0],
    flags: ["flying", "bomber"],
  },
  lorry: {
    name: "Lorry", class: "transport", target: "soft", move: ["wheeled", 8], cost: 30,
    initiative: 0, spotting: 1, ammo: 0, fuel: 32, attack: [0, 0, 0], defense: [4, 4, 2],
    flags: ["transporter"],
  },
} satisfies Record<string, Design>;

export type TypeId = keyof typeof ROSTER;

export const TYPE_IDS = Object.keys(ROSTER) as TypeId[];

/** A type that no one can buy, with its attack values against every target type. */
export function unitType(id: TypeId): ScenarioUnitType {
  const design: Design = ROSTER[id];
  const [soft, hard, air] = design.attack;
  const [ground_defense, air_defense, close_defense] = design.defense;
  return {
    id,
    name: design.name,
    class: design.class,
    target_type: design.target,
    move_type: design.move[0],
    initiative: design.initiative,
    spotting: design.spotting,
    movement: design.move[1],
    range: design.range ?? 0,
    ammo: design.ammo,
    fuel: design.fuel ?? 0,
    attack_count: 1,
    attack: { soft, hard, air },
    ground_defense,
    air_defense,
    close_defense,
    flags: design.flags,
    cost: design.cost,
    start_year: 0,
    start_month: 0,
    last_year: 0,
  };
}
