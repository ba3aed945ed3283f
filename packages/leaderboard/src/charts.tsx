/**
 * The charts of the site and the web app. They fill their container's width at any size, draw in
 * the text's colour, and take their accent from `--lgb-accent`; they need no stylesheet.
 */
import type { Estimate } from "@lgeneral-bench/scorer";
import type { ReactElement } from "react";
import { formatDollars, formatEstimate, formatScore } from "./numbers.js";

const PANEL = "var(--lgb-panel, #fff)";
/** Keeps a label readable where it crosses a line. */
const HALO = { stroke: PANEL, strokeWidth: 4, paintOrder: "stroke" };
const ACCENT = "var(--lgb-accent, #28598a)";

function percent(share: number): string {
  return `${(100 * share).toFixed(2)}%`;
}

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
    percent(Math.max(0, Math.min(1, (value - min) / (max - min))));
  const colour = muted ? "currentColor" : ACCENT;
  return (
    <svg width="100%" height="20" overflow="visible" display="block" role="img">
      <title>{props.label ?? formatEstimate(estimate)}</title>
      <g stroke="currentColor" opacity="0.18">
        <line x1="0" x2="100%" y1="10" y2="10" />
        {[0, 0.25, 0.5, 0.75, 1].map(percent).map((at) => (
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

export interface CostPoint {
  id: string;
  name: string;
  kind: string;
  /** The mean points. */
  raw: Estimate | null;
  cost_per_game: number | null;
}

const PLOT = { top: 12, height: 300, left: 0.1, right: 0.98, below: 46 };
const LABEL_HEIGHT = 14;
/** The share of a narrow chart's width that one letter takes. */
const LETTER_WIDTH = 0.014;

function plotY(points: number): number {
  return PLOT.top + PLOT.height * (1 - points);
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

function CostAxes({ ticks, x }: ReturnType<typeof costAxis>): ReactElement {
  const bottom = plotY(0);
  return (
    <g opacity="0.7">
      {[0, 0.25, 0.5, 0.75, 1].map((points) => (
        <g key={points} transform={`translate(0 ${plotY(points)})`}>
          <line
            x1={percent(PLOT.left)}
            x2={percent(PLOT.right)}
            stroke="currentColor"
            opacity="0.18"
          />
          <text x={percent(PLOT.left)} dx="-6" dy="4" textAnchor="end">
            {points.toFixed(2)}
          </text>
        </g>
      ))}
      {ticks.map((cost) => (
        <text key={cost} x={percent(x(cost))} y={bottom + 18} textAnchor="middle">
          {cost === 0 ? "free" : `$${Number(cost.toPrecision(1))}`}
        </text>
      ))}
      <text x="54%" y={bottom + 38} textAnchor="middle">
        Cost per game
      </text>
    </g>
  );
}

/** Mean points against cost. Reference players are dashed levels; null if no cost is known. */
export function CostChart({ rows }: { rows: readonly CostPoint[] }): ReactElement | null {
  const priced = rows.flatMap(({ raw, cost_per_game: cost, ...row }) =>
    raw && cost !== null ? [{ ...row, raw, cost }] : [],
  );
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
      <title>Mean points against cost per game</title>
      <CostAxes {...axis} />
      {marks.map(({ id, name, kind, raw, cost, x, labelY }) => {
        const [at, y, leftwards] = [percent(x), plotY(raw.mean), x > 0.55];
        return kind === "reference" ? (
          <g key={id} opacity="0.65">
            <line
              x1={percent(PLOT.left)}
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
            <title>{`${name}: ${formatScore(raw.mean)} at ${formatDollars(cost)} a game`}</title>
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
