/** One estimate, drawn small enough for a table's cell. */
import type { Estimate } from "@lgeneral-bench/scorer";
import type { ReactElement } from "react";
import { formatEstimate } from "../numbers.js";
import { ACCENT, cssPercent, PANEL } from "./ink.js";

export interface IntervalBarProps {
  estimate: Estimate | null;
  /** The ends of the axis. */
  min?: number;
  max?: number;
  /** Hollow and grey, for a reference player. */
  muted?: boolean;
  label?: string;
}

/** A mean as a dot, on a bar that spans its interval. */
export function IntervalBar(props: IntervalBarProps): ReactElement | null {
  const { estimate, min = 0, max = 1, muted = false } = props;
  if (!estimate) return null;
  const x = (value: number): string =>
    cssPercent(Math.max(0, Math.min(1, (value - min) / (max - min))));
  const colour = muted ? "currentColor" : ACCENT;
  return (
    <svg width="100%" height="20" overflow="visible" display="block" role="img">
      <title>{props.label ?? formatEstimate(estimate)}</title>
      <g stroke="currentColor" opacity="0.18">
        <line x1="0" x2="100%" y1="10" y2="10" />
        {[0, 0.25, 0.5, 0.75, 1].map(cssPercent).map((at) => (
          <line key={at} x1={at} x2={at} y1="5" y2="15" />
        ))}
      </g>
      <line
        x1={x(estimate.low)}
        x2={x(estimate.high)}
        y1="10"
        y2="10"
        stroke={colour}
        strokeWidth="8"
        opacity={muted ? 0.2 : 0.35}
      />
      <circle
        cx={x(estimate.mean)}
        cy="10"
        r="4.5"
        fill={muted ? PANEL : colour}
        stroke={colour}
        strokeWidth="1.5"
      />
    </svg>
  );
}
