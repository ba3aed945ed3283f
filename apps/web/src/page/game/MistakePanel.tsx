/** The review of an operation: the order that lost it, and a line that would have won. */
import { describeMistake, type ReplayView } from "@lgeneral-bench/board";
import { type Mistake, type OperationReview, reviewVerdict } from "@lgeneral-bench/client";
import { type ReactElement, useMemo } from "react";
import { Button } from "../ui/buttons.js";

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
  const button = (name: string, orders: typeof played): ReactElement => (
    <Button
      pressed={orders === shown}
      onClick={() => view.showPlan({ step, viewer: side }, orders)}
    >
      {name}
    </Button>
  );
  return (
    <div className="moment">
      <div className="with-icon">
        <b>Turn {turn}</b>
        <div className="actions">
          {button("The fatal order", played)}
          {button("A winning line", winning)}
        </div>
      </div>
      {shown && (
        <ol className="call" start={shown === played ? 1 : turn}>
          {(shown === played ? words.played : words.line).map((order, index) => (
            <li key={index}>{order}</li>
          ))}
        </ol>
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
