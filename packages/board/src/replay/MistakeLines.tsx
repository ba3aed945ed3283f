/** The order that lost an operation, and a line that would have won. */
import type { Mistake, Order } from "@lgeneral-bench/client";
import { type ReactElement, useMemo } from "react";
import { describeMistake } from "../describe.js";
import type { ReplayView } from "./view.js";

interface MistakeLinesProps {
  mistake: Mistake;
  side: string;
  view: ReplayView;
}

/** Either line is drawn on the position in which the fatal turn began. */
export function MistakeLines({ mistake, side, view }: MistakeLinesProps): ReactElement {
  const { turn, step, played } = mistake;
  const winning = useMemo(() => mistake.line.flat(), [mistake]);
  const shown = [played, winning].find((orders) => orders === view.plan);
  const words = describeMistake(mistake, view.position, view.catalogue);
  const turns = words.line.map((orders, index) => `Turn ${turn + index}: ${orders}`);
  const button = (label: string, orders: Order[]): ReactElement => (
    <button
      type="button"
      aria-pressed={orders === shown}
      onClick={() => view.showPlan({ step, viewer: side }, orders)}
    >
      {label}
    </button>
  );
  return (
    <section className="lgb-mistake">
      <header>
        <b>Lost in turn {turn}</b>
        <div className="lgb-views">
          {button("The fatal order", played)}
          {button("A winning line", winning)}
        </div>
      </header>
      {shown && <p>{(shown === played ? words.played : turns).join("\n")}</p>}
    </section>
  );
}
