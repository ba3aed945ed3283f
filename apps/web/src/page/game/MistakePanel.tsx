/** The review of an operation: the order that lost it, and a line that would have won. */
import { describeMistake, type ReplayView } from "@lgeneral-bench/board";
import type { Mistake, OperationReview } from "@lgeneral-bench/client";
import { reviewVerdict } from "@lgeneral-bench/client/internal";
import { type ReactElement, useMemo } from "react";
import { PlanButton } from "./PlanButton.js";

interface LinesProps {
  mistake: Mistake;
  side: string;
  view: ReplayView;
}

/** Either line is drawn on the position in which the fatal turn began. */
function Lines({ mistake, side, view }: LinesProps): ReactElement {
  const { turn, step, played } = mistake;
  const winning = useMemo(() => mistake.line.flat(), [mistake]);
  const shown = [played, winning].find((orders) => orders === view.plan);
  const words = describeMistake(mistake, view.position, view.catalogue);
  const turns = words.line.map((orders, index) => `Turn ${turn + index}: ${orders}`);
  return (
    <div className="moment">
      <div className="with-icon">
        <b>Turn {turn}</b>
        <div className="actions">
          <PlanButton {...{ view, step, side }} orders={played}>
            The fatal order
          </PlanButton>
          <PlanButton {...{ view, step, side }} orders={winning}>
            A winning line
          </PlanButton>
        </div>
      </div>
      {shown && (
        <div className="call">
          {(shown === played ? words.played : turns).map((text, index) => (
            <div key={index}>{text}</div>
          ))}
        </div>
      )}
    </div>
  );
}

export function MistakePanel({
  review,
  view,
}: {
  review: OperationReview;
  view: ReplayView;
}): ReactElement {
  return (
    <div className="panel-body">
      <p className="muted">{reviewVerdict(review)}</p>
      {review.mistake && <Lines mistake={review.mistake} side={review.side} view={view} />}
    </div>
  );
}
