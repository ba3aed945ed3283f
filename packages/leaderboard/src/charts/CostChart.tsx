/** Score against cost. */

import type { Estimate } from "@lgeneral-bench/scorer";
import type { BoardDivision } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { formatDollars } from "../numbers.js";
import { type Axis, axisOf } from "../ranking.js";
import { ACCENT, cssPercent, HALO } from "./ink.js";

export interface CostPoint {
  id: string;
  name: string;
  kind: string;
  /** The mean points. */
  raw: Estimate | null;
  /** Drawn in their place on a scale. */
  overall_interval?: Estimate | null;
  cost_per_game: number | null;
}

const PLOT = { top: 12, height: 300, left: 0.1, right: 0.98, below: 46 };
const LABEL_HEIGHT = 14;
/** The share of a narrow chart's width that one letter takes. */
const LETTER_WIDTH = 0.014;

function heightOn({ min, max }: Axis, score: number): number {
  return PLOT.top + (PLOT.height * (max - score)) / (max - min);
}

/** A log axis over whole powers of ten, with a place of its own on the left for what is free. */
function costAxis(costs: readonly number[]): { ticks: number[]; x: (cost: number) => number } {
  const powers = costs.filter((cost) => cost > 0).map(Math.log10);
  const free = powers.length < costs.length;
  const low = powers.length > 0 ? Math.floor(Math.min(...powers) - 0.05) : -2;
  const high = powers.length > 0 ? Math.ceil(Math.max(...powers) + 0.05) : 0;
  const start = PLOT.left + (free ? 0.2 : 0.03);
  const ticks = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step));
  const x = (cost: number): number =>
    cost === 0
      ? PLOT.left + 0.04
      : start + ((PLOT.right - 0.03 - start) * (Math.log10(cost) - low)) / (high - low);
  return { ticks: free ? [0, ...ticks] : ticks, x };
}

interface Label {
  x: number;
  y: number;
  name: string;
}

/** Moves each label down until it is clear of those before it. Those on the right read leftwards. */
function spreadLabels<T extends Label>(labels: readonly T[]): (T & { labelY: number })[] {
  const placed: (T & { labelY: number; from: number; to: number })[] = [];
  for (const label of labels.toSorted((a, b) => a.y - b.y)) {
    const width = LETTER_WIDTH * label.name.length;
    const from = label.x > 0.55 ? label.x - width : label.x;
    let labelY = label.y;
    for (const other of placed.toSorted((a, b) => a.labelY - b.labelY)) {
      const beside = other.to < from || other.from > from + width;
      if (!beside && Math.abs(other.labelY - labelY) < LABEL_HEIGHT) {
        labelY = other.labelY + LABEL_HEIGHT;
      }
    }
    placed.push({ ...label, labelY, from, to: from + width });
  }
  return placed;
}

function CostAxes({
  ticks,
  x,
  scores,
}: ReturnType<typeof costAxis> & { scores: Axis }): ReactElement {
  const bottom = PLOT.top + PLOT.height;
  return (
    <g opacity="0.7">
      {scores.ticks.map((points) => (
        <g key={points} transform={`translate(0 ${heightOn(scores, points)})`}>
          <line
            x1={cssPercent(PLOT.left)}
            x2={cssPercent(PLOT.right)}
            stroke="currentColor"
            opacity="0.18"
          />
          <text x={cssPercent(PLOT.left)} dx="-6" dy="4" textAnchor="end">
            {points}
          </text>
        </g>
      ))}
      {ticks.map((cost) => (
        <text key={cost} x={cssPercent(x(cost))} y={bottom + 18} textAnchor="middle">
          {cost === 0 ? "free" : `$${Number(cost.toPrecision(1))}`}
        </text>
      ))}
      <text
        transform={`translate(11 ${PLOT.top + PLOT.height / 2}) rotate(-90)`}
        textAnchor="middle"
      >
        {scores.title}
      </text>
      <text x="54%" y={bottom + 38} textAnchor="middle">
        Cost per game
      </text>
    </g>
  );
}

interface CostChartProps {
  rows: readonly CostPoint[];
  /** Where it has a scale, the entries' places are drawn, and otherwise their mean points. */
  division?: Pick<BoardDivision, "scale">;
}

/** Reference players are dashed lines. Null if no model's cost is known. */
export function CostChart({ rows, division }: CostChartProps): ReactElement | null {
  const scores = division?.scale
    ? axisOf(division)
    : { ...axisOf({ scale: null }), title: "Mean points" };
  const plotY = (score: number): number => heightOn(scores, score);
  const priced = rows.flatMap((row) => {
    const raw = division?.scale ? row.overall_interval : row.raw;
    const cost = row.kind === "reference" ? 0 : row.cost_per_game;
    return raw && cost !== null ? [{ ...row, raw, cost }] : [];
  });
  const models = priced.filter(({ kind }) => kind !== "reference");
  if (models.length === 0) return null;
  const axis = costAxis(models.map(({ cost }) => cost));
  const marks = spreadLabels(
    priced.map((row) =>
      row.kind === "reference"
        ? { ...row, x: PLOT.right, y: plotY(row.raw.mean) - 8 }
        : { ...row, x: axis.x(row.cost), y: plotY(row.raw.mean) },
    ),
  );
  return (
    <svg width="100%" height={plotY(0) + PLOT.below} fontSize="12" fill="currentColor" role="img">
      <title>{`${scores.title} against cost per game`}</title>
      <CostAxes {...axis} scores={scores} />
      {marks.map(({ id, name, kind, raw, cost, x, labelY }) => {
        const [at, y, leftwards] = [cssPercent(x), plotY(raw.mean), x > 0.55];
        return kind === "reference" ? (
          <g key={id} opacity="0.65">
            <line
              x1={cssPercent(PLOT.left)}
              x2={at}
              y1={y}
              y2={y}
              stroke="currentColor"
              strokeDasharray="3 5"
            />
            <text x={at} y={labelY + 4} {...HALO} textAnchor="end" fontStyle="italic">
              {name}
            </text>
          </g>
        ) : (
          <g key={id}>
            <title>{`${name}: ${scores.format(raw.mean)} at ${formatDollars(cost)} a game`}</title>
            <line
              x1={at}
              x2={at}
              y1={plotY(raw.low)}
              y2={plotY(raw.high)}
              stroke={ACCENT}
              strokeWidth="6"
              opacity="0.3"
            />
            {labelY !== y && (
              <svg x={at} overflow="visible" aria-hidden="true">
                <line x2={leftwards ? -8 : 8} y1={y} y2={labelY} stroke={ACCENT} />
              </svg>
            )}
            <circle cx={at} cy={y} r="5" fill={ACCENT} />
            <text
              x={at}
              y={labelY + 4}
              {...HALO}
              dx={leftwards ? -10 : 10}
              textAnchor={leftwards ? "end" : "start"}
            >
              {name}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
