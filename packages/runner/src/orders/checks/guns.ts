/** The safety of guns and aircraft. */
import type { Hex, Position } from "@lgeneral-bench/client";
import { formatHex, hexDistance } from "@lgeneral-bench/scenarios";
import { nearest, placesOf, type SideStory, type UnitTurn } from "../turns.js";
import { gainOf, sees } from "../view.js";
import { type Check, CONTACT, moveOf, named } from "./check.js";
import { attackChoice } from "./combat.js";

interface GunPost {
  own: UnitTurn;
  /** Where the gun and the side's troops stood as the turn ended. */
  at: Hex;
  troops: Hex[];
  /** On land, but for those that came into sight only once the gun had moved. */
  enemies: Hex[];
  view: Position;
}

/** Each turn of each gun, while the side has troops that could cover it. */
function* gunPosts(story: SideStory): Iterable<GunPost> {
  for (const { units, end } of story.turns) {
    const view = end.before;
    const troops = placesOf(story.landUnits(view).filter((unit) => story.isTroop(unit)));
    const known = placesOf(story.enemies(view).filter((unit) => story.isOnLand(unit)));
    for (const own of troops.length > 0 ? units : []) {
      if (!own.left || !story.isGun(own.unit)) continue;
      const decided = moveOf(own)?.order.before ?? view;
      const enemies = known.filter((hex) => sees(decided, hex));
      yield { own, at: own.left.at, troops, enemies, view };
    }
  }
}

export const exposedGun: Check = {
  name: "exposed_gun",
  skill: "guns",
  did: "left a gun with no troops between it and the enemy",
  among: "turns with an enemy near one",
  allowed: 0.22,
  gross: 0.55,
  *find(story) {
    for (const { own, at, troops, enemies, view } of gunPosts(story)) {
      const distance = nearest(at, enemies);
      if (distance > CONTACT) continue;
      const isScreened = enemies.every(
        (enemy) => hexDistance(enemy, at) > distance || nearest(enemy, troops) < distance,
      );
      const isEscorted = distance > 1 && nearest(at, troops) <= 1;
      const hasWithdrawn = distance > nearest(own.unit.at, enemies);
      const mistake = !isScreened &&
        !isEscorted &&
        !hasWithdrawn && {
          text: `${named(story, own.unit, at)} ended the turn ${distance > 1 ? `${distance} hexes from` : "next to"} the enemy, with no troops in front of it.`,
          size: nearest(at, troops) - distance + CONTACT,
        };
      yield { view, subject: own, mistake };
    }
  },
};

export const gunAhead: Check = {
  name: "gun_ahead",
  skill: "guns",
  did: "sent a gun ahead of all its troops",
  among: "advances of guns",
  allowed: 0.15,
  gross: 0.5,
  *find(story) {
    for (const { own, at, troops, view } of gunPosts(story)) {
      const wanted = story.objectives(view, "wanted");
      const distance = nearest(at, wanted);
      if (distance >= nearest(own.unit.at, wanted)) continue;
      const gap = nearest(at, troops);
      const mistake = gap > 1 &&
        troops.every((troop) => nearest(troop, wanted) > distance) && {
          text: `${named(story, own.unit)} went ahead to ${formatHex(at)}, ${gap} hexes from the nearest troops.`,
          size: gap,
        };
      yield { view, subject: own, mistake };
    }
  },
};

export const aircraftUnderFire: Check = {
  name: "aircraft_under_fire",
  skill: "guns",
  did: "left an aircraft within range of an anti-aircraft gun for no gain",
  among: "turns in which it could see one",
  allowed: 0.35,
  gross: 0.9,
  *find(story) {
    for (const own of story.turns.flatMap(({ units }) => units)) {
      const { unit, before } = own;
      if (unit.layer !== "air") continue;
      const guns = story
        .enemies(before)
        .filter((enemy) => story.typeOf(enemy).flags.includes("air_defense"));
      if (guns.length === 0) continue;
      const at = moveOf(own)?.to ?? unit.at;
      const { made } = attackChoice(own);
      const gun = guns.find((each) => hexDistance(at, each.at) <= story.typeOf(each).range);
      const mistake = gun !== undefined &&
        !(made && gainOf(made) > 0) && {
          text: `${named(story, unit, at)} stayed within range of the ${named(story, gun)}.`,
          size: gun.strength,
        };
      yield { view: before, subject: own, mistake };
    }
  },
};
