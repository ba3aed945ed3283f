/** What the human has selected, and what a click on the board then means. */
import type { Marks } from "@lgeneral-bench/board";
import type { Hex, Layer, Order, OwnUnit, Place, ReserveUnit, State } from "@lgeneral-bench/client";
import { sameHex } from "@lgeneral-bench/scenarios";
import { useState } from "react";
import { useInvalid } from "../ui/invalid.js";
import { isReady, type Mode, marksOf, reserveModes, splitRange, unitModes } from "./modes.js";

/** A unit on the map, or the id of one in reserve. */
type Selected = Place | number;

interface Choice {
  selected?: Selected;
  modeName?: string;
  /** To split off. */
  strength?: number;
}

export interface Selection {
  unit: OwnUnit | undefined;
  reserve: ReserveUnit | undefined;
  modes: Mode[];
  mode: Mode | undefined;
  marks: Marks;
  splitStrength: number;
  setSplitStrength(strength: number | undefined): void;
  setMode(name: string): void;
  select(selected: Selected | undefined): void;
  /** Returns the unit, if any is ready. */
  selectNext(): OwnUnit | undefined;
  /** Returns the order that the click gives, if any. */
  pick(hex: Hex, layer: Layer): Order | undefined;
}

export function useSelection(state: State): Selection {
  const [{ selected, modeName, strength }, setChoice] = useState<Choice>({});
  const unit =
    typeof selected === "object"
      ? state.units.find(({ at, layer }) => sameHex(at, selected.at) && layer === selected.layer)
      : undefined;
  const reserve = state.reserve.find(({ id }) => id === selected);
  const range = unit && splitRange(unit);
  const splitStrength = strength ?? (range ? Math.ceil((range.min + range.max) / 2) : 0);
  const invalid = useInvalid() !== undefined;
  const modes = unit
    ? unitModes(unit, state.units, invalid ? undefined : splitStrength)
    : reserve
      ? reserveModes(reserve)
      : [];
  const mode = modes.find(({ name }) => name === modeName) ?? modes[0];
  const ready = state.units.filter(isReady);
  const select = (next: Selected | undefined): void => setChoice({ selected: next });

  function pick(hex: Hex, layer: Layer): Order | undefined {
    const choices = mode?.choices.filter(({ at }) => sameHex(at, hex)) ?? [];
    const choice = choices.find(({ target }) => target?.layer === layer) ?? choices[0];
    if (choice) return choice.order;
    const here = state.units.filter((other) => sameHex(other.at, hex) && other !== unit);
    select(here.find((other) => other.layer === layer) ?? here[0]);
    return undefined;
  }

  return {
    ...{ unit, reserve, modes, mode, splitStrength, select, pick },
    marks: { ...(mode && marksOf(mode)), selected: unit, ready },
    setMode: (name) => setChoice({ selected, modeName: name }),
    setSplitStrength: (strength) => setChoice({ selected, modeName, strength }),
    selectNext: () => {
      const next = ready[(ready.indexOf(unit as OwnUnit) + 1) % ready.length];
      select(next);
      return next;
    },
  };
}
