/**
 * A unit's counter, centred on the origin. Sides differ in lightness, corners and facing as well
 * as colour, and aircraft are round.
 */
import type { ReactElement } from "react";
import type { BoardUnit } from "../types.js";
import { SILHOUETTES, type Silhouette, type SymbolName } from "./symbols.js";

/** Each is drawn from the counter's centre, so that its shadow needs no transform. */
const SQUARE = "m-20-23h40q3 0 3 3v40q0 3-3 3h-40q-3 0-3-3v-40q0-3 3-3Z";
const CUT_CORNERS = "m-16-23h32l7 7v32l-7 7h-32l-7-7v-32Z";
const ROUND = "m-25 0a25 25 0 1 0 50 0a25 25 0 1 0-50 0Z";
/** A unit at this strength or below has its number reversed out. */
const WEAK = 3;

interface CounterProps {
  unit: Pick<BoardUnit, "layer" | "strength" | "entrenchment" | "experience">;
  symbol: SymbolName;
  /** The side's place in the order of play. */
  side: number;
}

export function Counter({ unit, symbol, side }: CounterProps): ReactElement {
  const { solid, bold, fine }: Silhouette = SILHOUETTES[symbol];
  const shape = unit.layer === "air" ? ROUND : side % 2 ? CUT_CORNERS : SQUARE;
  const level = Math.min(5, Math.floor(unit.experience / 100));
  return (
    <g className={sideClass(side)}>
      <path className="lgb-counter-shadow" d={`M1 2.5${shape}`} />
      <path className="lgb-counter" d={shape} />
      {unit.strength <= WEAK && (
        <path className="lgb-weak" d="M-4 7.5h8a6.5 6.5 0 0 1 0 14h-8a6.5 6.5 0 0 1 0-14Z" />
      )}
      <text className={unit.strength <= WEAK ? "lgb-strength lgb-on-weak" : "lgb-strength"} y={20}>
        {unit.strength}
      </text>
      {unit.entrenchment > 0 && (
        <path
          className="lgb-pips"
          d={`M-17 19${"h5m-5 -2.8".repeat(Math.min(4, Math.ceil(unit.entrenchment / 2)))}`}
        />
      )}
      {level > 0 && (
        <path className="lgb-pips" d={`M12 19.5${"l2.5 -1.8l2.5 1.8m-5 -2.4".repeat(level)}`} />
      )}
      <g transform={`translate(0 -6.5) scale(${side % 2 ? -0.94 : 0.94} 0.94)`}>
        <path className="lgb-solid" d={solid} />
        {bold && <path className="lgb-bold" d={bold} />}
        {fine && <path className="lgb-fine" d={fine} />}
      </g>
    </g>
  );
}

/** The class that gives a side's colours; -1 is nobody's. */
export function sideClass(side: number): string {
  return side < 0 ? "lgb-neutral" : `lgb-side-${side % 4}`;
}
