/** A run's progress on stderr: a live table on a terminal, and plain lines anywhere else. */

import type { PlayEvent } from "@lgeneral-bench/harness";
import { formatPoints, plainText } from "@lgeneral-bench/leaderboard/internal";
import type { Run, RunEvent } from "@lgeneral-bench/runner";
import type { GameLabel } from "@lgeneral-bench/runner/internal";
import type { GameResult } from "@lgeneral-bench/scorer";
import { isScored } from "@lgeneral-bench/scorer/internal";
import truncate from "cli-truncate";
import { createLogUpdate } from "log-update";
import { formatGameLabel, formatLive, formatPlan, formatTally } from "./status-text.js";

const REDRAW_MS = 250;
/** The most of the process's time that drawing may take from the games. */
const REDRAW_SHARE = 0.05;
/** How often a log is told that a long game is still going. */
const PLAIN_MS = 60_000;

function formatResult({ status, outcome, points, result, error, forfeit }: GameResult): string {
  if (!isScored(status)) return `${status}, not scored. ${error?.message ?? ""}`;
  // A label such as "defeat" is from one side's point of view, and its message says whose.
  const why = result && (result.message || result.label);
  const how = result ? `${why}, turn ${result.turn}` : forfeit ? "forfeit" : status;
  return `${outcome} (${how})${points === null ? "" : `, ${formatPoints(points)} points`}`;
}

export class ProgressDisplay {
  private readonly live = process.stderr.isTTY && process.env.TERM !== "dumb";
  private readonly draw = createLogUpdate(process.stderr, { showCursor: true });
  private readonly runs: Run[] = [];
  private timer = this.refreshLater(0);
  /** By game, streamed text that has not reached the end of its line. */
  private readonly unfinished = new Map<string, { kind: string; text: string }>();
  private table = "";

  constructor(private readonly flags: { verbose?: boolean }) {}

  watch(run: Run): void {
    this.runs.push(run);
  }

  /** Prints one line above the live table. Whoever wrote it, it stays one line of text. */
  say(line: string): void {
    if (this.table) this.draw.clear();
    process.stderr.write(`${plainText(line).trimEnd()}\n`);
    if (this.table) this.draw(this.table);
  }

  /** For the events of one run. */
  listener(): (event: RunEvent) => void {
    let [scored, total] = [0, 0];
    return (event) => {
      if (event.type === "planned") {
        ({ scored, total } = event.status.counts);
        this.say(formatPlan(event.status));
      } else if (event.type === "notice") {
        this.say(event.level === "info" ? event.message : `${event.level}: ${event.message}`);
      } else if (event.type === "game_event") {
        this.follow(event.game, event.event);
      } else if (event.type === "game_end") {
        const [result] = event.results;
        if (result && isScored(result.status)) scored++;
        if (result)
          this.say(`[${scored}/${total}] ${formatGameLabel(event.game)}: ${formatResult(result)}`);
      }
    };
  }

  stop(): void {
    clearTimeout(this.timer);
    if (this.table) this.draw.clear();
    this.table = "";
  }

  /** `lastMs` is how long the last refresh took, which grows with the run. */
  private refreshLater(lastMs: number): NodeJS.Timeout {
    const refresh = (): void => {
      const start = performance.now();
      this.refresh();
      this.timer = this.refreshLater(performance.now() - start);
    };
    const pause = Math.max(this.live ? REDRAW_MS : PLAIN_MS, lastMs / REDRAW_SHARE);
    return setTimeout(refresh, pause).unref();
  }

  private refresh(): void {
    const statuses = this.runs.map((run) => run.status()).filter(({ driven }) => driven);
    if (!this.live) {
      for (const status of statuses) this.say(formatTally(status));
      return;
    }
    const rows = Math.floor((process.stderr.rows || 24) / Math.max(1, statuses.length) / 2);
    const width = (process.stderr.columns || 80) - 1;
    const lines = statuses.flatMap((status) => formatLive(status, rows));
    this.table = lines.map((line) => truncate(line, width)).join("\n");
    if (this.table) this.draw(this.table);
  }

  private follow(game: GameLabel, event: PlayEvent): void {
    if (event.type === "retry") {
      this.say(
        `${formatGameLabel(game)}: ${event.fault.message} Trying again in ${Math.ceil(event.seconds)} s.`,
      );
    }
    if (!this.flags.verbose || event.type === "engine") return;
    const tell = (text: string): void => {
      for (const line of text.split("\n"))
        if (line.trim()) this.say(`${game.id.slice(0, 6)} ${event.side} | ${line}`);
    };
    const held = this.unfinished.get(game.id);
    const goesOn = event.type === "delta" && event.kind === held?.kind;
    this.unfinished.delete(game.id);
    if (held && !goesOn) tell(held.text);
    if (event.type === "delta") {
      const text = (goesOn ? held.text : "") + event.text;
      const cut =
        text.length > 160
          ? Math.max(text.lastIndexOf("\n"), text.lastIndexOf(" "))
          : text.lastIndexOf("\n");
      tell(text.slice(0, cut + 1));
      this.unfinished.set(game.id, { kind: event.kind, text: text.slice(cut + 1) });
    } else if (event.type === "turn_start") tell(`Turn ${event.turn}: ${formatGameLabel(game)}`);
    else if (event.type === "call")
      tell(`> ${event.name} ${JSON.stringify(event.arguments ?? {})}`);
    else if (event.type === "result" && event.refusal)
      tell(`Refused: ${event.text.split("\n")[0]}`);
    else if (event.type === "notice") tell(event.message);
  }
}
