/** A run's status in words and tables. */

import { plural } from "@lgeneral-bench/core";
import { formatDollars, formatPercent, formatSeconds } from "@lgeneral-bench/leaderboard";
import {
  type Block,
  column,
  formatPoints,
  grid,
  note,
  toTerminal,
} from "@lgeneral-bench/leaderboard/internal";
import type { RunSummary } from "@lgeneral-bench/runner";
import type { GameStatus, RunStatus } from "@lgeneral-bench/runner/folder";
import type { GameLabel } from "@lgeneral-bench/runner/internal";
import {
  GAME_STATES,
  type GameCounts,
  type ServerStatus,
} from "@lgeneral-bench/runner/internal/folder";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import { countRefused, turnFigures } from "@lgeneral-bench/scorer/internal";
import prettyMs from "pretty-ms";
import type { PlayingFlags } from "../usage.js";

const MESSAGE_WIDTH = 60;
const SHORT_ID = 8;

function formatTimeLeft(seconds: number | null): string[] {
  return seconds
    ? [`about ${prettyMs(seconds * 1000, { unitCount: 2, secondsDecimalDigits: 0 })} left`]
    : [];
}

function formatGround({ track, scenario, side, seed, opponent, level }: GameLabel): string {
  const place = `${track ?? scenario} as ${side}, seed ${seed}`;
  if (level === undefined) return opponent === "bot/cpu" ? place : `${place}, against ${opponent}`;
  const { scale } = Object.values(PROTOCOLS).find(({ tracks }) => tracks[0]?.name === track) ?? {};
  return `${place}, ${scale?.unit} ${level ?? "to be decided"}`;
}

export function formatGameLabel(game: GameLabel): string {
  return `${game.model} on ${formatGround(game)}`;
}

function formatCounts(counts: GameCounts): string {
  const owed = GAME_STATES.filter((state) => state !== "scored" && counts[state] > 0);
  return [
    `${counts.scored} of ${counts.total} scored`,
    ...owed.map((state) => `${counts[state]} ${state}`),
  ].join(", ");
}

function formatMoney({ spend, unreported, estimate, budget, state }: RunStatus): string[] {
  if (estimate === 0) return [];
  if (estimate === null) return [spend ? `${formatDollars(spend)} spent` : "cost unknown"];
  const whole = state === "done" ? "" : ` of about ${formatDollars(estimate)}`;
  return [
    `${formatDollars(spend)} spent${whole}${budget === null ? "" : ` (budget ${formatDollars(budget)})`}`,
    ...(unreported > 0
      ? [`${formatDollars(unreported)} of that is for calls with no token counts`]
      : []),
  ];
}

/** The counts, and then what is known of money and time. */
function tallyParts(run: RunStatus): string[] {
  const counts = `${run.id} ${run.state}: ${formatCounts(run.counts)}`;
  return [counts, ...formatMoney(run), ...formatTimeLeft(run.seconds_left)];
}

/** One line. */
export function formatTally(run: RunStatus): string {
  return tallyParts(run).join("; ");
}

export function formatPlan({ id, name, counts, spend, estimate }: RunStatus): string {
  const owed = counts.total - counts.scored;
  const toCome = estimate === null || spend === null ? null : estimate - spend;
  const cost = owed === 0 || toCome === 0 ? "" : ` Estimated cost: ${formatDollars(toCome)}.`;
  return `${id}, ${name}: ${plural(counts.total, "game")}, ${owed === 0 ? "none" : owed} to play.${cost}`;
}

function shorten(message: string | null): string {
  const line = message?.replace(/\s+/g, " ").trim() ?? "";
  return line.length > MESSAGE_WIDTH ? `${line.slice(0, MESSAGE_WIDTH - 1)}…` : line;
}

const gameColumn = column<GameStatus>;

const COLUMNS = {
  id: gameColumn("Game", "left", ({ id }) => id.slice(0, SHORT_ID)),
  model: gameColumn("Model", "left", ({ model, entry }) => entry.display_name ?? model),
  ground: gameColumn("Plays", "left", formatGround),
  state: gameColumn("State", "left", ({ state, outcome }) => outcome ?? state),
  turn: gameColumn("Turn", "right", ({ turn, turns }) => `${turn}/${turns}`),
  standing: gameColumn("Standing", "right", ({ standing }) => formatPercent(standing)),
  points: gameColumn("Points", "right", ({ points }) => formatPoints(points)),
  time: gameColumn("s/turn", "right", ({ metrics }) =>
    formatSeconds(metrics && turnFigures(metrics).seconds_per_turn),
  ),
  thinking: gameColumn("This turn", "right", ({ turn_seconds }) =>
    turn_seconds === null ? "–" : `${Math.round(turn_seconds)} s`,
  ),
  errors: gameColumn("Errors", "right", ({ metrics }) =>
    String(metrics ? countRefused(metrics) : 0),
  ),
  repeats: gameColumn("Repeats", "right", ({ metrics }) => String(metrics?.repeats ?? 0)),
  message: gameColumn("Last message", "left", ({ message }) => shorten(message)),
};

function serverLine(server: ServerStatus): string {
  const { name, state, counts, until, message } = server;
  const ends = until ? ` until ${new Date(until).toLocaleString()}` : "";
  const parts = [formatCounts(counts), ...formatTimeLeft(server.seconds_left)];
  return `${name}: ${state.replace("_", " ")}${ends}; ${parts.join("; ")}${message ? `. ${message}` : ""}`;
}

/** The running games, troubled servers and the tally, in about `rows` lines. */
export function formatLive(run: RunStatus, rows: number): string[] {
  const { model, ground, turn, points, thinking, message } = COLUMNS;
  const running = run.games
    .filter(({ state }) => state === "running")
    .slice(0, Math.max(1, rows - 5));
  const notable = run.servers.filter(({ state }) => state !== "playing" && state !== "idle");
  const lines = [
    ...(running.length > 0
      ? [grid([model, ground, turn, points, thinking, message], running)]
      : []),
    ...notable.map((server) => note(serverLine(server))),
  ];
  const [counts = "", ...outlook] = tallyParts(run);
  return [...lines.flatMap((block) => toTerminal([block]).split("\n")), counts, outlook.join("; ")];
}

/** By server, with the first `limit` of the games in `shown`. */
export function formatRun(run: RunStatus, shown: readonly GameStatus[], limit: number): string {
  const head = [`${run.name}`, formatTally(run), ...(run.reason ? [run.reason] : [])];
  const servers = run.servers.flatMap((server): Block[] => {
    const own = shown.filter((game) => game.server === server.name);
    const table = own.length > 0 ? [grid(Object.values(COLUMNS), own.slice(0, limit))] : [];
    const more =
      own.length > limit ? [note(`And ${own.length - limit} more; --all lists them.`)] : [];
    return [note(serverLine(server)), ...table, ...more];
  });
  return [head.map((line) => toTerminal([note(line)])).join("\n"), toTerminal(servers)].join(
    "\n\n",
  );
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** What was played, and how to go on if games are owed. */
export function formatEnding(run: RunSummary, { dir, queue }: PlayingFlags): string {
  const lines = [`Played ${plural(run.played, "game")}. ${formatTally(run)}.`];
  if (run.state !== "done") {
    const faults = new Set(
      run.games.flatMap(({ state, message }) => (state === "failed" && message) || []),
    );
    const { skipped, failed, paused, queued, cancelled } = run.counts;
    const verb = skipped > 0 && failed + paused + queued + cancelled === 0 ? "retry" : "resume";
    const words = [
      `lgeneral-bench ${verb} ${run.id}`,
      dir !== "./results" && `--dir ${shellWord(dir)}`,
      // The address may hold a password.
      queue && "--queue URL",
      run.reason && "--budget DOLLARS",
    ];
    lines.push(
      ...[...faults].slice(0, 5),
      `Nothing is lost. To go on: ${words.filter(Boolean).join(" ")}`,
    );
  }
  return lines.map((line) => toTerminal([note(line)])).join("\n");
}
