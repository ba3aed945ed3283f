/** Entries on one scale, with the reference players as landmarks across it. */

import type { TableRow } from "@lgeneral-bench/scorer";
import type { BoardDivision } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { type Axis, axisOf } from "../ranking.js";
import { ACCENT, cssPercent, HALO } from "./ink.js";

const MARGIN = 0.03;
const LANDMARK_HEIGHT = 15;
const ROW_HEIGHT = 36;
const AXIS_HEIGHT = 40;

function shareOf({ min, max }: Axis, value: number): number {
  return MARGIN + ((1 - 2 * MARGIN) * (value - min)) / (max - min);
}

/** A label reads away from the nearer edge, so that it fits at any width. */
function Label({
  share,
  y,
  children,
  ...style
}: {
  share: number;
  y: number;
  children: string;
  fontStyle?: string;
}): ReactElement {
  const leftwards = share > 0.5;
  return (
    <text
      x={cssPercent(share)}
      y={y}
      dx={leftwards ? -4 : 4}
      textAnchor={leftwards ? "end" : "start"}
      {...HALO}
      {...style}
    >
      {children}
    </text>
  );
}

interface RankingChartProps {
  division: Pick<BoardDivision, "scale">;
  /** Of one table. Those that are unfinished are left out. */
  rows: readonly TableRow[];
}

export function RankingChart({ division, rows }: RankingChartProps): ReactElement | null {
  const axis = axisOf(division);
  const placed = rows.flatMap(({ overall_interval: place, provisional, ...row }) =>
    place && !provisional ? [{ ...row, ...place }] : [],
  );
  if (placed.length === 0) return null;
  const entries = placed.filter(({ kind }) => kind !== "reference");
  // The labels nearest the edges lie highest, so that none is crossed by another's line.
  const fromEdge = ({ mean }: { mean: number }): number => -Math.abs(shareOf(axis, mean) - 0.5);
  const landmarks = placed
    .filter(({ kind }) => kind === "reference")
    .sort((a, b) => fromEdge(a) - fromEdge(b));
  const top = LANDMARK_HEIGHT * landmarks.length + 8;
  const bottom = top + ROW_HEIGHT * entries.length + 4;
  const x = (value: number): string => cssPercent(shareOf(axis, value));
  return (
    <svg width="100%" height={bottom + AXIS_HEIGHT} fontSize="12" fill="currentColor" role="img">
      <title>{`${axis.title} of each entry, with its 95% interval, beside the reference players`}</title>
      <g opacity="0.7">
        <line x1={x(axis.min)} x2={x(axis.max)} y1={bottom} y2={bottom} stroke="currentColor" />
        {axis.ticks.map((tick) => (
          <g key={tick}>
            <line x1={x(tick)} x2={x(tick)} y1={bottom} y2={bottom + 5} stroke="currentColor" />
            <text x={x(tick)} y={bottom + 18} textAnchor="middle">
              {tick}
            </text>
          </g>
        ))}
        <text x="50%" y={bottom + 35} textAnchor="middle">
          {axis.title}
        </text>
        {landmarks.map(({ id, name, mean }, at) => (
          <g key={id}>
            <line
              x1={x(mean)}
              x2={x(mean)}
              y1={LANDMARK_HEIGHT * at + 2}
              y2={bottom}
              stroke="currentColor"
              strokeDasharray="2 4"
            />
            <Label share={shareOf(axis, mean)} y={LANDMARK_HEIGHT * at + 12} fontStyle="italic">
              {`${name} ${axis.format(mean)}`}
            </Label>
          </g>
        ))}
      </g>
      {entries.map(({ id, name, mean, low, high }, at) => {
        const y = top + ROW_HEIGHT * at + 24;
        const edge = shareOf(axis, mean) > 0.5 ? high : low;
        return (
          <g key={id}>
            <line
              x1={x(low)}
              x2={x(high)}
              y1={y}
              y2={y}
              stroke={ACCENT}
              strokeWidth="8"
              opacity="0.35"
            />
            <circle cx={x(mean)} cy={y} r="5" fill={ACCENT} />
            <Label share={shareOf(axis, edge)} y={y - 10}>{`${name} ${axis.format(mean)}`}</Label>
          </g>
        );
      })}
    </svg>
  );
}
