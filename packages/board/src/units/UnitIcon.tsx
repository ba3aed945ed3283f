/** A counter by itself, for lists and panels. */
import type { ReactElement } from "react";
import type { BoardUnitType } from "../types.js";
import { Counter } from "./Counter.js";
import { symbolOf } from "./symbolOf.js";

interface UnitIconProps {
  type: BoardUnitType;
  /** The side's place in the order of play. */
  side: number;
  strength?: number;
}

export function UnitIcon({ type, side, strength = 10 }: UnitIconProps): ReactElement {
  const layer = type.flags.includes("flying") ? "air" : "ground";
  return (
    <svg className="lgb-icon" viewBox="-27 -27 55 56" aria-hidden="true">
      <Counter
        unit={{ layer, strength, entrenchment: 0, experience: 0 }}
        symbol={symbolOf(type)}
        side={side}
      />
    </svg>
  );
}
