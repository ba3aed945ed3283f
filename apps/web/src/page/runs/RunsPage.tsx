/** The folder's runs, with one of them in full. */
import type { ReactElement } from "react";
import { Link } from "wouter";
import type { RunHead } from "../../contract.js";
import { useApi } from "../api.js";
import { moment } from "../format.js";
import { MeterBar } from "../ui/meters.js";
import { Empty, Waiting } from "../ui/states.js";
import { RunView } from "./RunView.js";
import { RunBadge } from "./StateBadges.js";

export function RunsPage({ id }: { id?: string }): ReactElement {
  const { data: runs, error } = useApi<RunHead[]>("/runs", (all) =>
    all.some(({ driven }) => driven),
  );
  if (!runs) return <Waiting error={error} what="the runs" />;
  const shown = id ?? runs[0]?.id;
  if (shown === undefined) {
    return (
      <Empty title="No runs yet">
        <p>Start one here, or from a terminal in this folder. It shows up as soon as it begins.</p>
        <pre>lgeneral-bench run --model bot/cpu</pre>
        <Link href="/suites" className="button primary">
          Set up a suite
        </Link>
      </Empty>
    );
  }
  return (
    <div className="split">
      <nav className="side-list" aria-label="Runs">
        {runs.map((run) => (
          <Link key={run.id} href={`/runs/${run.id}`} aria-current={run.id === shown}>
            <span className="spread">
              <b>{run.name}</b>
              <RunBadge state={run.state} />
            </span>
            <MeterBar share={run.counts.scored / run.counts.total} />
            <small className="spread">
              <span>{moment(run.started_at)}</span>
              {run.counts.scored} / {run.counts.total}
            </small>
          </Link>
        ))}
      </nav>
      <RunView key={shown} id={shown} />
    </div>
  );
}
