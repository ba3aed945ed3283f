/** One run, live: its totals, its controls and its games. */
import { type ReactElement, type ReactNode, useState } from "react";
import type { GameRow, Note, RunDetail } from "../../contract.js";
import { call, useApi, useTask } from "../api.js";
import { dollars, duration, groundOf, moment, plural, withoutFlags } from "../format.js";
import { requireValid } from "../ui/invalid.js";
import { Stat } from "../ui/meters.js";
import { ErrorNote, NoteLine, Waiting } from "../ui/states.js";
import { GameList } from "./GameList.js";
import { type Control, RunControls } from "./RunControls.js";
import { RunBadge } from "./StateBadges.js";

function matches(game: GameRow, search: string): boolean {
  const text = [
    game.name,
    game.scenario,
    groundOf(game),
    game.side,
    game.server,
    game.state,
    game.outcome,
    game.id,
  ]
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** Why the run is not simply playing, and which button goes on with it. */
function noteOf({ state, fault, reason, counts }: RunDetail): Note | null {
  const button = counts.failed + counts.skipped > 0 ? "Retry unscored" : "Resume run";
  const next = state === "stopped" ? ` Press ${button} to go on.` : "";
  if (fault && state === "running" && counts.failed === 0)
    return { text: `${fault} The run waits, and tries again by itself.`, fault: true };
  if (fault) return { text: fault + next, fault: true };
  if (reason) return { text: reason + next, fault: false };
  if (state !== "stopped") return null;
  const skipped = counts.skipped > 0 ? `, ${counts.skipped} of them skipped` : "";
  const owed = plural(counts.total - counts.scored, "game");
  return { text: `It still owes ${owed}${skipped}.${next}`, fault: false };
}

function Notices({ notices }: Pick<RunDetail, "notices">): ReactNode {
  const [latest, ...earlier] = notices.map(
    ({ time, message }) => `${moment(time)} · ${withoutFlags(message)}`,
  );
  return (
    latest && (
      <details className="notices">
        <summary>{latest}</summary>
        {earlier.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </details>
    )
  );
}

export function RunView({ id }: { id: string }): ReactElement {
  const {
    data: run,
    error,
    mutate,
  } = useApi<RunDetail>(`/runs/${id}`, ({ state }) => state !== "done");
  const [search, setSearch] = useState("");
  const task = useTask();
  const control: Control = (command, target, budget) =>
    task.run(async () => {
      if (command === "resume" && budget !== null) requireValid();
      await call("POST", "/runs/control", { command, target, budget });
      await mutate();
    });
  if (!run) return <Waiting error={error} what="the run" />;
  const { counts } = run;
  return (
    <GameList
      games={run.games.filter((game) => matches(game, search))}
      servers={run.servers}
      control={control}
    >
      <div className="heading">
        <h1>{run.name}</h1>
        <RunBadge state={run.state} />
        <small>
          {run.id} · started {moment(run.started_at)}
        </small>
        <RunControls run={run} control={control} />
      </div>
      <ErrorNote error={error ?? task.error} />
      <NoteLine note={noteOf(run)} />
      <div className="stats">
        <Stat label="Scored">{`${counts.scored} of ${counts.total}`}</Stat>
        <Stat label="Running">{String(counts.running)}</Stat>
        <Stat label="Failed">{String(counts.failed)}</Stat>
        <Stat label={run.budget === null ? "Spend" : `Spend, of ${dollars(run.budget)}`}>
          {dollars(run.spend)}
        </Stat>
        <Stat label="Expected in all">{dollars(run.estimate)}</Stat>
        <Stat label="Time left">{duration(run.seconds_left)}</Stat>
      </div>
      <Notices notices={run.notices} />
      <input
        type="search"
        aria-label="Filter games"
        placeholder="Filter by model, scenario or state"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
    </GameList>
  );
}
