/** What the human has seen happen, the latest first. */
import { type Catalogue, describeEvent } from "@lgeneral-bench/board";
import type { GameEvent } from "@lgeneral-bench/client";
import type { ReactElement } from "react";

export function EventLog({
  events,
  catalogue,
}: {
  events: GameEvent[];
  catalogue: Catalogue;
}): ReactElement {
  return (
    <ol className="event-log" aria-label="What has happened">
      {events
        .map((event, index) => (
          <li key={index} className={event.type}>
            {describeEvent(event, catalogue)}
          </li>
        ))
        .reverse()}
    </ol>
  );
}
