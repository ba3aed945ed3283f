/** What the human has selected, and what a click on the board then means. */
import type { Marks } from "@lgeneral-bench/board";
import type {
  Action,
  Hex,
  Layer,
  OwnUnit,
  Place,
  ReserveUnit,
  State,
} from "@lgeneral-bench/client";
import { sameHex } from "@lgeneral-bench/scenarios";
import { useState } from "react";
import { isReady, type Mode, marksOf, reserveModes, unitModes } from "./modes.js";

/** A unit on the map, or the id of one in reserve. */
type Selected = Place | number;

export interface Selection {
  unit: OwnUnit | undefined;
  reserve: ReserveUnit | undefined;
  modes: Mode[];
  mode: Mode | undefined;
  marks: Marks;
  splitStrength: number;
  setSplitStrength(strength: number): void;
  setMode(name: string): void;
  select(selected: Selected | undefined): void;
  selectNext(): void;
  /** Returns the order that the click gives, if any. */
  pick(hex: Hex, layer: Layer): Action | undefined;
}

export function useSelection(state: State): Selection {
  const [{ selected, modeName }, setChoice] = useState<{ selected?: Selected; modeName?: string }>(
    {},
  );
  const [splitStrength, setSplitStrength] = useState(5);
  const unit =
    typeof selected === "object"
      ? state.units.find(({ at, layer }) => sameHex(at, selected.at) && layer === selected.layer)
      : undefined;
  const reserve = state.reserve.find(({ id }) => id === selected);
  const modes = unit
    ? unitModes(unit, state.units, splitStrength)
    : reserve
      ? reserveModes(reserve)
      : [];
  const mode = modes.find(({ name }) => name === modeName) ?? modes[0];
  const ready = state.units.filter(isReady);
  const select = (next: Selected | undefined): void => setChoice({ selected: next });

  function pick(hex: Hex, layer: Layer): Action | undefined {
    const choices = mode?.choices.filter(({ at }) => sameHex(at, hex)) ?? [];
    const choice = choices.find(({ target }) => target?.layer === layer) ?? choices[0];
    if (choice) return choice.action;
    const here = state.units.filter((other) => sameHex(other.at, hex) && other !== unit);
    select(here.find((other) => other.layer === layer) ?? here[0]);
    return undefined;
  }

  return {
    ...{ unit, reserve, modes, mode, splitStrength, setSplitStrength, select, pick },
    marks: { ...(mode && marksOf(mode)), selected: unit, ready },
    setMode: (name) => setChoice({ selected, modeName: name }),
    selectNext: () => select(ready[(ready.indexOf(unit as OwnUnit) + 1) % ready.length]),
  };
}
