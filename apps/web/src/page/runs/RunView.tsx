/** One run, live: its totals, its controls and its games. */
import type { ControlCommand } from "@lgeneral-bench/runner/folder";
import { type ReactElement, useState } from "react";
import type { GameRow, RunDetail } from "../../contract.js";
import { call, useApi, useTask } from "../api.js";
import { dollars, duration, moment } from "../format.js";
import { requireValid } from "../ui/invalid.js";
import { Stat } from "../ui/meters.js";
import { Problem, Waiting } from "../ui/states.js";
import { GameList } from "./GameList.js";
import { RunControls } from "./RunControls.js";
import { RunBadge } from "./StateBadges.js";

export type Control = (command: ControlCommand, target: string, budget?: number) => void;

function matches(game: GameRow, search: string): boolean {
  const text = [game.name, game.scenario, game.side, game.server, game.state, game.outcome, game.id]
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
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
      if (command === "resume") requireValid();
      await call("POST", "/runs/control", { command, target, budget });
      await mutate();
    });
  if (!run) return <Waiting error={error} what="the run" />;
  const { counts } = run;
  const trouble = run.fault ?? run.reason;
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
      <Problem error={error ?? task.error ?? (trouble ? { message: trouble } : undefined)} />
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
