/** Where a game was won or lost, and how much of it was luck. */
import { describeOrders, MistakeLines, type ReplayView } from "@lgeneral-bench/board";
import type { Review, ReviewMoment } from "@lgeneral-bench/client";
import { reviewVerdict } from "@lgeneral-bench/client/internal";
import type { ReactElement } from "react";
import { useConstant } from "../api.js";
import { signed } from "../format.js";
import { Stat } from "../ui/meters.js";
import { Waiting } from "../ui/states.js";
import { PlanButton } from "./PlanButton.js";
import { ReviewChart } from "./ReviewChart.js";

interface MomentProps {
  moment: ReviewMoment;
  side: string;
  view: ReplayView;
}

/** Either list of orders is drawn on the position that the side saw. */
function Moment({ moment, side, view }: MomentProps): ReactElement {
  const { turn, step, cost, error, played, suggested, reserve } = moment;
  const shown = [played, suggested].find((orders) => orders === view.plan);
  return (
    <div className="moment">
      <div className="with-icon">
        <span className="two-lines">
          <b>Turn {turn}</b>
          <small>
            cost {cost.toFixed(2)} ± {error.toFixed(2)} points
          </small>
        </span>
        <div className="actions">
          <PlanButton {...{ view, step, side }} orders={played}>
            As played
          </PlanButton>
          <PlanButton {...{ view, step, side }} orders={suggested}>
            Master's plan
          </PlanButton>
        </div>
      </div>
      {shown && (
        <ol className="call">
          {describeOrders(shown, view.position, view.catalogue, reserve).map((order, index) => (
            <li key={index}>{order}</li>
          ))}
          {shown.length === 0 && "no orders"}
        </ol>
      )}
    </div>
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
  const { data: review, error } = useConstant<Review>(`/games/${id}/review`);
  if (!review) return <Waiting error={error} what="the review" />;
  if (review.cannot_judge !== null)
    return <p className="panel-body muted">{reviewVerdict(review)}</p>;
  if ("mistake" in review)
    return (
      <div className="panel-body">
        <p className="muted">{reviewVerdict(review)}</p>
        {review.mistake && <MistakeLines mistake={review.mistake} side={review.side} view={view} />}
      </div>
    );
  return (
    <div className="panel-body">
      <p className="muted">
        Expected {review.start.toFixed(2)} at the start, for {name}, if both sides played as the
        master player does.
      </p>
      <div className="stats">
        <Stat label="Play">{signed(review.play)}</Stat>
        <Stat label="Luck">{signed(review.luck)}</Stat>
        <Stat label={review.finished ? "Result" : "At the end"}>{review.end.toFixed(2)}</Stat>
      </div>
      <ReviewChart
        review={review}
        step={view.position.step + (view.plan ? 1 : 0)}
        onStep={view.goTo}
      />
      <h2>Costliest turns</h2>
      <p className="muted">{reviewVerdict(review)}</p>
      {review.moments.map((moment) => (
        <Moment key={moment.step} moment={moment} side={review.side} view={view} />
      ))}
    </div>
  );
}
