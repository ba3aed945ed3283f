/** Where a game was won or lost, and how much of it was luck. */
import type { ReplayView } from "@lgeneral-bench/board";
import type { Action, Review } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import { useApi } from "../api.js";
import { signed } from "../format.js";
import { Stat } from "../ui/meters.js";
import { Waiting } from "../ui/states.js";
import { formatArguments } from "./formatCall.js";
import { ReviewChart } from "./ReviewChart.js";

function Orders({ by, actions }: { by: string; actions: Action[] }): ReactElement {
  return (
    <pre className="call">
      <b>{by}</b>
      {formatArguments({ actions }) || "no orders"}
    </pre>
  );
}

export function ReviewPanel({
  id,
  name,
  view,
}: {
  id: string;
  name: string;
  view: ReplayView;
}): ReactElement {
  const { data: review, error } = useApi<Review>(`/games/${id}/review`);
  if (!review) return <Waiting error={error} what="the review" />;
  return (
    <div className="panel-body">
      <p className="muted">
        Expected {review.start.toFixed(2)} at the start, for {name}.
      </p>
      <div className="stats">
        <Stat label="Play">{signed(review.play)}</Stat>
        <Stat label="Luck">{signed(review.luck)}</Stat>
        <Stat label={review.finished ? "Result" : "At the end"}>{review.end.toFixed(2)}</Stat>
      </div>
      <ReviewChart review={review} step={view.position.step} onStep={view.goTo} />
      <h2>Costliest turns</h2>
      {review.moments.length === 0 && (
        <p className="muted">None: it kept up with the search player.</p>
      )}
      {review.moments.map(({ turn, step, cost, played, suggested }) => (
        <details key={step} className="moment">
          <summary>
            <button type="button" className="button" onClick={() => view.goTo(step)}>
              Go to turn {turn}
            </button>{" "}
            cost {cost.toFixed(2)} points
          </summary>
          <Orders by={name} actions={played} />
          <Orders by="search, knowing the same" actions={suggested} />
        </details>
      ))}
    </div>
  );
}
