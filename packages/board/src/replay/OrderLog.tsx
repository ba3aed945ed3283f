/** The orders of the turn on show, in words and the latest first. Each leads to its position. */
import { type ReactElement, useState } from "react";
import { describeEvent } from "../describe.js";
import { turnStart } from "./timeline.js";
import type { ReplayView } from "./view.js";

/** A turn on a large map has hundreds of orders, which are shown on request. */
const MOST_LINES = 25;

export function OrderLog({ view }: { view: ReplayView }): ReactElement {
  const { record, position, catalogue, goTo } = view;
  const { step, viewer } = position;
  const [whole, setWhole] = useState(false);
  const from = turnStart(record.steps, step);
  const seen = record.steps
    .slice(from, step)
    .map(({ views }, index) => ({ own: from + index + 1, events: views[viewer]?.events ?? [] }))
    .filter(({ events }) => events.length > 0)
    .reverse();
  const shown = whole ? seen : seen.slice(0, MOST_LINES);

  return (
    <ol className="lgb-log" aria-label="Orders of this turn">
      {step === 0 && (
        <li className="lgb-hint">
          The opening position. Press → for the next order, ↓ for the next turn, or Space to play.
        </li>
      )}
      {shown.map(({ own, events }) => (
        <li key={own}>
          <button type="button" aria-current={own === step} onClick={() => goTo(own)}>
            {events.map((event) => describeEvent(event, catalogue)).join("\n")}
          </button>
        </li>
      ))}
      {shown.length < seen.length && (
        <li>
          <button type="button" className="lgb-more" onClick={() => setWhole(true)}>
            {`Show all ${seen.length} orders of this turn`}
          </button>
        </li>
      )}
    </ol>
  );
}
