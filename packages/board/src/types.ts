/** What the board is given to draw. It works out none of it. */
import type { Flag, Hex, Layer, Place, Unit } from "@lgeneral-bench/client";

export interface BoardUnitType {
  id: string;
  name: string;
  class: string;
  move_type: string;
  flags: readonly string[];
}

/** Both a scenario file and the engine's `GET /scenario` fit this. */
export interface BoardScenario {
  name: string;
  map: {
    width: number;
    height: number;
    rows: readonly string[];
    names: readonly { at: Hex; name: string }[];
  };
  terrain: readonly { id: string; name: string; look: string }[];
  sides: readonly { id: string; name: string }[];
  unit_types: readonly BoardUnitType[];
}

export type BoardUnit = Unit & { ammo?: number; fuel?: number };

export interface BoardPosition {
  units: readonly BoardUnit[];
  flags: readonly Flag[];
  /** Character x of row y is `0` where there is fog. Without it there is none. */
  seen?: readonly string[];
}

export interface AttackMark extends Place {
  /** Strength that the attacker and the target are expected to lose. */
  odds?: { loss: number; kills: number };
}

export interface Marks {
  selected?: Place;
  /** Hexes that can be chosen. */
  reach?: readonly Hex[];
  /** Further hexes, reached by transport. */
  farReach?: readonly Hex[];
  targets?: readonly AttackMark[];
  /** Units that can still be given an order. */
  ready?: readonly Place[];
}

/** `layer` is the half of the hex that was pointed at, which matters where two units share it. */
export type PickHandler = (hex: Hex, layer: Layer) => void;

export function placeKey({ at, layer }: Place): string {
  return `${at[0]},${at[1]},${layer}`;
}
