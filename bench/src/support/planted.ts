/** Scripted players in several styles, sound or with one weakness planted. They read only the state. */
import type {
  Attack,
  Hex,
  Order,
  OwnUnit,
  PublicScenario,
  State,
  UnitType,
} from "@lgeneral-bench/client";
import type { Agent, Turn } from "@lgeneral-bench/harness";
import { runSuite, suiteFromFlags } from "@lgeneral-bench/runner";
import { readSkills } from "@lgeneral-bench/runner/internal/orders";
import { adjacentHexes, hexDistance, sameHex } from "@lgeneral-bench/scenarios";
import type { SkillName, SkillProfile } from "@lgeneral-bench/scorer/internal";
import { seededRandom } from "@lgeneral-bench/scorer/testing";
import { inScratch } from "./measure.js";

export interface Style {
  /** The least that an attack must be expected to gain: kills less losses. */
  leastGain: number;
  /** It resupplies at this much ammunition. */
  lowAmmo: number;
  /** It goes for an enemy this near, and otherwise for an objective. */
  chases: number;
  /** What an unseen hex costs, in hexes of progress. */
  fearOfFog: number;
  /** How many units stay on its objectives. */
  garrison: number;
  /** A unit this weak goes home. */
  retreatsAt: number;
  buys: "cheapest" | "dearest";
  /** It buys nothing until it has this much prestige. */
  savesUpTo: number;
}

/** The checks were tuned on all but the last. */
export const STYLES = {
  bold: {
    leastGain: 0,
    lowAmmo: 1,
    chases: 99,
    fearOfFog: 0,
    garrison: 0,
    retreatsAt: 0,
    buys: "cheapest",
    savesUpTo: 0,
  },
  wary: {
    leastGain: 1,
    lowAmmo: 0,
    chases: 4,
    fearOfFog: 3,
    garrison: 1,
    retreatsAt: 3,
    buys: "dearest",
    savesUpTo: 130,
  },
  raider: {
    leastGain: -1,
    lowAmmo: 2,
    chases: 2,
    fearOfFog: 0,
    garrison: 0,
    retreatsAt: 0,
    buys: "dearest",
    savesUpTo: 0,
  },
  steady: {
    leastGain: 0,
    lowAmmo: 0,
    chases: 6,
    fearOfFog: 1,
    garrison: 2,
    retreatsAt: 5,
    buys: "cheapest",
    savesUpTo: 160,
  },
  fickle: {
    leastGain: 1,
    lowAmmo: 2,
    chases: 3,
    fearOfFog: 0.5,
    garrison: 1,
    retreatsAt: 2,
    buys: "dearest",
    savesUpTo: 100,
  },
} satisfies Record<string, Style>;

/** Each weakness, and the skill that it should show in. The checks were tuned on all but the last three. */
export const WEAKNESSES = {
  "sends 45% of its moves to any legal hex": "map",
  "sends 45% of its moves one hex off": "map",
  "attacks the first target at any odds": "odds",
  "attacks the strongest target that it can": "focus",
  "sends its guns ahead": "guns",
  "seeks out unseen hexes": "scouting",
  "never resupplies": "supply",
  "never buys": "purchases",
  "skips 60% of its moves": "pace",
  "moves one hex a turn": "pace",
  "swaps x and y in 30% of its moves": "map",
  "attacks at random half the time": "odds",
  "holds its fire 60% of the time": "odds",
  "picks a target that it has not yet hit": "focus",
  "sends its guns at the enemy's objectives": "guns",
  "moves as far as it can, seen or not": "scouting",
  "resupplies one time in five": "supply",
  "never deploys what it buys": "purchases",
  "waits for five turns": "pace",
  "never fires twice at one target": "focus",
  "attacks at the worst odds that it has": "odds",
  "moves each unit every third turn": "pace",
} satisfies Record<string, SkillName>;

export type Weakness = keyof typeof WEAKNESSES;

function best<T>(items: readonly T[], worth: (item: T) => number): T | undefined {
  const worths = items.map(worth);
  return items[worths.indexOf(Math.max(...worths))];
}

function nearest(hex: Hex, others: readonly Hex[]): number {
  return Math.min(99, ...others.map((other) => hexDistance(hex, other)));
}

class Commander {
  private struck: Hex[] = [];

  constructor(
    private readonly turn: Turn,
    private readonly scenario: PublicScenario,
    private readonly style: Style,
    private readonly weakness: Weakness | null,
    private readonly random: () => number,
  ) {}

  private get state(): State {
    return this.turn.state;
  }

  async play(): Promise<void> {
    await this.spend();
    const guns = this.state.units.filter((unit) => this.isGun(unit));
    const troops = this.state.units.filter((unit) => !this.isGun(unit));
    const gunsLead = this.weakness === "sends its guns ahead";
    for (const gun of guns) await (gunsLead ? this.command(gun) : this.attack(gun));
    for (const unit of troops) await this.command(unit);
    for (const gun of gunsLead ? [] : guns) await this.command(gun);
    if (!this.turn.over) await this.turn.call("end_turn");
  }

  private typeOf(id: string): UnitType {
    return this.scenario.unit_types.find((type) => type.id === id) as UnitType;
  }

  private isGun({ type }: OwnUnit): boolean {
    return this.typeOf(type).flags.includes("attack_first");
  }

  private own({ at, layer }: Pick<OwnUnit, "at" | "layer">): OwnUnit | undefined {
    return this.state.units.find((unit) => sameHex(unit.at, at) && unit.layer === layer);
  }

  private objectives(isOwn: boolean): Hex[] {
    const { flags, side } = this.state;
    return flags
      .filter((flag) => flag.objective && (flag.owner === side) === isOwn)
      .map(({ at }) => at);
  }

  private pick<T>(items: readonly T[]): T | undefined {
    return items[Math.floor(this.random() * items.length)];
  }

  private async give(order: Order): Promise<void> {
    if (!this.turn.over) await this.turn.call("act", { actions: [order] });
  }

  private async spend(): Promise<void> {
    for (const { id } of this.weakness === "never deploys what it buys" ? [] : this.state.reserve) {
      const { ground = [], air = [] } =
        this.state.reserve.find((unit) => unit.id === id)?.placements ?? {};
      const to = best([...ground, ...air], (hex) => -nearest(hex, this.objectives(false)));
      if (to) await this.give({ type: "deploy", id, to });
    }
    if (this.weakness === "never buys") return;
    const { buys, savesUpTo } = this.style;
    const wanted = this.state.purchases.filter(({ unit_type }) => {
      const { flags } = this.typeOf(unit_type);
      return !flags.includes("attack_first") && !flags.includes("flying");
    });
    const choice = best(wanted, ({ cost }) => (buys === "cheapest" ? -cost : cost));
    if (this.state.prestige < savesUpTo) return;
    if (choice) await this.give({ type: "purchase", unit_type: choice.unit_type });
  }

  private async command(place: OwnUnit): Promise<void> {
    const unit = this.own(place);
    if (!unit) return;
    const { fuel, movement } = this.typeOf(unit.type);
    const isLow = unit.ammo <= this.style.lowAmmo || (fuel > 0 && unit.fuel < movement);
    const supplies =
      this.weakness === "resupplies one time in five"
        ? this.random() < 0.2
        : this.weakness !== "never resupplies";
    if (isLow && supplies && unit.can.includes("supply"))
      return this.give({ type: "supply", unit: unit.at, layer: unit.layer });
    if (await this.attack(unit)) return;
    const to = this.misdirect(unit, this.destination(unit));
    if (!to || sameHex(to, unit.at)) return;
    await this.give({ type: "move", unit: unit.at, layer: unit.layer, to });
    if (!this.own(unit)) await this.attack({ at: to, layer: unit.layer });
  }

  private async attack(place: Pick<OwnUnit, "at" | "layer">): Promise<boolean> {
    const choice = this.target(this.own(place)?.attacks ?? []);
    if (!choice) return false;
    const { target, layer: target_layer } = choice;
    this.struck.push(target);
    await this.give({ type: "attack", unit: place.at, layer: place.layer, target, target_layer });
    return true;
  }

  private target(attacks: readonly Attack[]): Attack | undefined {
    if (this.weakness === "attacks the first target at any odds") return attacks[0];
    if (this.weakness === "attacks at random half the time" && this.random() < 0.5)
      return this.pick(attacks);
    if (this.weakness === "holds its fire 60% of the time" && this.random() < 0.6) return undefined;
    const gain = (attack: Attack): number => attack.expected_kills - attack.expected_loss;
    const strength = ({ target }: Attack): number =>
      this.state.enemies.find(({ at }) => sameHex(at, target))?.strength ?? 0;
    const fair = attacks.filter(
      (each) => gain(each) >= this.style.leastGain || each.expected_loss === 0,
    );
    if (this.weakness === "attacks the strongest target that it can")
      return best(
        fair,
        (each) => strength(each) - (nearest(each.target, this.struck) === 0 ? 10 : 0),
      );
    if (this.weakness === "attacks at the worst odds that it has")
      return best(attacks, (each) => -gain(each));
    if (this.weakness === "never fires twice at one target")
      return best(
        fair.filter(({ target }) => nearest(target, this.struck) > 0),
        gain,
      );
    if (this.weakness === "picks a target that it has not yet hit")
      return best(fair, (each) => (nearest(each.target, this.struck) === 0 ? -1 : this.random()));
    return best(fair, (each) => gain(each) - strength(each) / 20);
  }

  private destination(unit: OwnUnit): Hex | undefined {
    const { style, weakness, state } = this;
    const enemies = state.enemies.filter(({ layer }) => layer === "ground").map(({ at }) => at);
    const [homes, wanted] = [this.objectives(true), this.objectives(false)];
    const defends = this.scenario.victory.otherwise.winner === state.side;
    if (weakness === "moves each unit every third turn" && state.turn % 3 !== 0) return undefined;
    if (weakness === "waits for five turns" && state.turn <= 5) return undefined;
    if (weakness === "sends its guns at the enemy's objectives" && this.isGun(unit))
      return best([...unit.moves, ...unit.mounted_moves], (hex) => -nearest(hex, wanted));
    const guards = state.units.filter((each) => !this.isGun(each) && nearest(each.at, homes) === 0);
    if (guards.slice(0, defends ? undefined : style.garrison).includes(unit)) return undefined;

    const isSpent =
      unit.strength <= style.retreatsAt ||
      (unit.layer === "air" && (unit.fuel < 25 || unit.ammo === 0));
    const isNear = nearest(unit.at, enemies) <= (defends ? 3 : style.chases) && enemies.length > 0;
    const goals = isSpent ? homes : isNear ? enemies : defends ? homes : wanted;
    const troops = state.units.filter((each) => !this.isGun(each) && each.layer === "ground");
    const front = Math.min(...troops.map(({ at }) => nearest(at, goals)));
    const keepsBack = this.isGun(unit) && weakness !== "sends its guns ahead";
    const fog = weakness === "seeks out unseen hexes" ? -4 : style.fearOfFog;
    const worth = (hex: Hex): number => {
      const distance = nearest(hex, goals);
      const unseen = state.seen[hex[1]]?.[hex[0]] !== "1" && unit.layer === "ground";
      const exposed = keepsBack && (distance <= front || nearest(hex, enemies) < 2);
      if (weakness === "moves as far as it can, seen or not" && !keepsBack)
        return 2 * hexDistance(hex, unit.at) - distance + (unseen ? 1 : 0);
      return -distance - (unseen ? fog : 0) - (exposed ? 20 - 2 * distance : 0);
    };
    const creeps = weakness === "moves one hex a turn";
    const hexes = unit.moves.filter((hex) => !creeps || hexDistance(hex, unit.at) === 1);
    return best([unit.at, ...hexes], worth);
  }

  private misdirect(unit: OwnUnit, to: Hex | undefined): Hex | undefined {
    if (!to || sameHex(to, unit.at)) return undefined;
    const [weakness, roll] = [this.weakness, this.random()];
    if (weakness === "skips 60% of its moves" && roll < 0.6) return undefined;
    if (weakness === "swaps x and y in 30% of its moves" && roll < 0.3) return [to[1], to[0]];
    if (roll >= 0.45) return to;
    if (weakness === "sends 45% of its moves to any legal hex") return this.pick(unit.moves);
    return weakness === "sends 45% of its moves one hex off" ? this.pick(adjacentHexes(to)) : to;
  }
}

function scriptedPlayer(style: Style, weakness: Weakness | null, seed: number): Agent {
  const random = seededRandom(seed);
  let scenario: PublicScenario | undefined;
  return {
    async playTurn(turn) {
      scenario ??= JSON.parse((await turn.request("GET", "/scenario")).body) as PublicScenario;
      await new Commander(turn, scenario, style, weakness, random).play();
    },
  };
}

/** Plays the default protocol's 14 games from a first seed, and profiles them. */
export function profilePlayer(
  style: Style,
  weakness: Weakness | null,
  seed: number,
): Promise<SkillProfile> {
  let games = 0;
  const agents = [
    {
      model: "script/player",
      createAgent: () => scriptedPlayer(style, weakness, 100 * seed + games++),
    },
  ];
  const suite = { ...suiteFromFlags({ model: ["dummy/dummy"], seed }), models: [] };
  return inScratch(async (dir) => {
    const { results } = await runSuite({ dir, suite, servers: [], agents });
    const [profile] = await readSkills(dir, results);
    if (profile?.games !== 14) throw new Error("The scripted player did not finish its games.");
    return profile;
  });
}
