/** Numbers as the pages show them. An unknown one is a dash. */
import { formatCount, formatDollars, formatPercent } from "@lgeneral-bench/leaderboard";
import type { GameRow } from "../contract.js";

export { plural } from "@lgeneral-bench/core";
export { formatSigned as signed } from "@lgeneral-bench/leaderboard";

type Format = (value: number | null | undefined) => string;

const known =
  (format: (value: number) => string): Format =>
  (value) =>
    value === null || value === undefined ? "–" : format(value);

export const percent = known(formatPercent);
export const dollars = known(formatDollars);
export const compact = known(formatCount);

export const duration = known((seconds) => {
  if (seconds < 59.5) return `${seconds.toFixed(seconds < 10 && seconds % 1 ? 1 : 0)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} m ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} m`;
});

export function moment(time: string): string {
  return new Date(time).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** `step_limit` as `step limit`. */
export function words(code: string): string {
  return code.replaceAll("_", " ");
}

/** Messages are shared with the command, and give its flags in brackets: `(--tool-mode text)`. */
export function withoutFlags(message: string): string {
  return message.replace(/ \(--[^()]*\)/g, "");
}

/** What a game is played on: its scenario or, where its protocol adapts, its step of the scale. */
export function groundOf({ scenario, step }: Pick<GameRow, "scenario" | "step">): string {
  return step ? `${step.unit} ${step.level ?? "to be decided"}` : scenario;
}
