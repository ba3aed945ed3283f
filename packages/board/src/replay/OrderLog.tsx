/** The orders of the turn on show, in words and the latest first. Each leads to its position. */
import type { ReactElement } from "react";
import { describeEvent } from "../describe.js";
import type { ReplayView } from "./Replay.js";
import { turnStart } from "./timeline.js";

/** A turn on a large map has hundreds of orders. */
const MOST_LINES = 25;

export function OrderLog({ view }: { view: ReplayView }): ReactElement {
  const { record, position, catalogue, goTo } = view;
  const { step, viewer } = position;
  const from = Math.max(turnStart(record.steps, step), step - MOST_LINES);

  return (
    <ol className="lgb-log" aria-label="Orders of this turn">
      {step === 0 && (
        <li className="lgb-hint">
          The opening position. Press → for the next order, ↓ for the next turn, or Space to play.
        </li>
      )}
      {record.steps
        .slice(from, step)
        .map(({ views }, index) => {
          const events = views[viewer]?.events ?? [];
          const own = from + index + 1;
          return (
            events.length > 0 && (
              <li key={own}>
                <button type="button" aria-current={own === step} onClick={() => goTo(own)}>
                  {events.map((event) => describeEvent(event, catalogue)).join("\n")}
                </button>
              </li>
            )
          );
        })
        .reverse()}
    </ol>
  );
}
