/** `status`: every unfinished run by server, or one run or game. */
import { plainText } from "@lgeneral-bench/leaderboard/internal";
import { type GameStatus, type RunStatus, readStatus } from "@lgeneral-bench/runner/folder";
import { findTargets } from "@lgeneral-bench/runner/internal/folder";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { formatRun, formatTally } from "./status-text.js";

const GAMES_LISTED = 20;
const FINISHED_RUNS_LISTED = 5;

/** Running games first, then those that have begun or are held one by one. */
function notableGames({ games, state }: RunStatus): GameStatus[] {
  const running = games.filter((game) => game.state === "running");
  const resting = games.filter((game) => game.state !== "running" && game.state !== "scored");
  const isWithRun = (game: GameStatus): boolean => game.state === "queued" || game.state === state;
  return [...running, ...resting.filter((game) => game.turn > 0 || !isWithRun(game))];
}

function formatRuns(runs: readonly RunStatus[], all: boolean): string {
  const full = (run: RunStatus): string =>
    all ? formatRun(run, run.games, Infinity) : formatRun(run, notableGames(run), GAMES_LISTED);
  if (all) return runs.map(full).join("\n\n");
  const isOver = ({ state }: RunStatus): boolean => state === "done" || state === "cancelled";
  const done = runs.filter(isOver).slice(0, FINISHED_RUNS_LISTED);
  const brief = done.map((run) => plainText(`${formatTally(run)} (${run.name})`)).join("\n");
  return [...runs.filter((run) => !isOver(run)).map(full), brief].join("\n\n").trim();
}

export async function status(
  id: string | undefined,
  flags: CommonOptions & { all?: boolean },
): Promise<void> {
  const all = await readStatus(flags.dir);
  if (id === undefined) {
    const none = `No run has been started in ${flags.dir}.`;
    return print(flags, { runs: all }, () => formatRuns(all, flags.all ?? false) || none);
  }
  const targets = findTargets(all, id);
  const runs = targets.map(({ run, game }) => (game ? { ...run, games: [game] } : run));
  const message = targets[0]?.game?.message;
  print(
    flags,
    { runs },
    () => `${formatRuns(runs, true)}${message ? `\n\n${plainText(message)}` : ""}`,
  );
}
