/** How numbers are written in every table. What is not known is a dash, never 0. */
import type { Estimate } from "@lgeneral-bench/scorer";

export const NONE = "–";

export function formatNumber(value: number | null | undefined, digits: number): string {
  if (value === null || value === undefined) return NONE;
  const text = value.toFixed(digits);
  return Number(text) === 0 ? text.replace("-", "") : text;
}

export function formatScore(value: number | null | undefined): string {
  return formatNumber(value, 3);
}

export function formatPercent(value: number | null): string {
  if (value === null) return NONE;
  // Rounding must not turn a few into none, or most into all.
  if (value > 0 && value < 0.005) return "<1%";
  return value >= 0.995 && value < 1 ? ">99%" : `${Math.round(value * 100)}%`;
}

export function formatCount(value: number | null): string {
  if (value === null) return NONE;
  if (value < 10_000) return String(Math.round(value));
  return value < 999_500 ? `${Math.round(value / 1e3)}k` : `${(value / 1e6).toFixed(1)}M`;
}

export function formatSeconds(value: number | null): string {
  return formatNumber(value, value !== null && value >= 100 ? 0 : 1);
}

export function formatDollars(value: number | null): string {
  if (value === null) return "unknown";
  if (value === 0) return "$0";
  return `$${value >= 0.1 ? value.toFixed(2) : value.toPrecision(2)}`;
}

/** A change in points. What rounds to 0 has no sign. */
export function formatSigned(value: number): string {
  return (value >= 0.005 ? "+" : "") + formatNumber(value, 2);
}

export function formatEstimate(estimate: Estimate | null, sign = false): string {
  if (!estimate) return NONE;
  const [mean, low, high] = [estimate.mean, estimate.low, estimate.high].map((value) =>
    sign ? formatSigned(value) : formatNumber(value, 2),
  );
  return `${mean} (${low}${sign || estimate.low < 0 ? " to " : "–"}${high})`;
}

/** A game's points, with the second decimal where they have one: `1.0`, `0.8` or `0.84`. */
export function formatPoints(points: number | null): string {
  return formatNumber(points, 2).replace(/0$/, "");
}
