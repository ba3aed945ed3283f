/** Steps through a game's record, from either side's view or with everything shown. */
import { SPECTATOR } from "@lgeneral-bench/client";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { Board } from "../Board.js";
import { makeCatalogue } from "../catalogue.js";
import { describeResult } from "../describe.js";
import { Scoreboard } from "../Scoreboard.js";
import { OrderLog } from "./OrderLog.js";
import { ReplayControls } from "./ReplayControls.js";
import { endsTurn, eventsAt, positionOf, type Recording } from "./timeline.js";
import type { ReplayPlace } from "./useReplayPlace.js";
import type { ReplayView } from "./view.js";

export interface ReplayProps {
  record: Recording;
  place: ReplayPlace;
  onPlace(place: ReplayPlace): void;
  /** Who plays each side. */
  names?: Readonly<Record<string, string>> | undefined;
  /** Whether the record is still growing. Its last step is then the `latest`, which moves on. */
  live?: boolean;
  /** Shown beside the board. The default is the `OrderLog`. */
  panel?(view: ReplayView): ReactNode;
}

export function Replay({
  record,
  place,
  onPlace,
  names = {},
  live = false,
  panel,
}: ReplayProps): ReactElement {
  const { steps } = record;
  const { scenario } = record.header;
  const viewers = [{ id: SPECTATOR, name: "Everything" }, ...scenario.sides];
  const viewerIndex = Math.max(
    0,
    viewers.findIndex(({ id }) => id === place.viewer),
  );
  const viewer = viewers[viewerIndex]?.id ?? SPECTATOR;
  const step = place.step === "latest" ? steps.length : Math.min(place.step, steps.length);
  const position = positionOf(record, viewer, step);
  const catalogue = useMemo(() => makeCatalogue(scenario), [scenario]);
  const events = useMemo(() => eventsAt(steps, viewer, step), [steps, viewer, step]);

  // The end of a turn shows all its moves, which need not be acted again after stepping through them.
  const [journey, setJourney] = useState({ from: step, to: step });
  if (journey.to !== step) setJourney({ from: journey.to, to: step });
  const still = journey.from >= step || (journey.from === step - 1 && endsTurn(steps, step));

  const goTo = (to: number): void =>
    onPlace({ viewer, step: live && to === steps.length ? "latest" : to });
  const see = (id = SPECTATOR): void => onPlace({ ...place, viewer: id });
  const [planned, setPlanned] = useState<Pick<ReplayPlace, "step"> & Pick<ReplayView, "plan">>();
  const plan = planned?.step === step ? planned.plan : undefined;
  const showPlan: ReplayView["showPlan"] = (at, orders) => {
    setPlanned({ step: at.step, plan: orders });
    onPlace(at);
  };
  const view = { record, position, catalogue, goTo, plan, showPlan };
  return (
    <div className="lgb-replay">
      <div className="lgb-stage">
        <Scoreboard
          scenario={scenario}
          position={position}
          viewer={viewer === SPECTATOR ? undefined : viewer}
          names={names}
        >
          <fieldset className="lgb-views" aria-label="View" title="Whose view (V)">
            {viewers.map(({ id, name }) => (
              <button key={id} type="button" aria-pressed={id === viewer} onClick={() => see(id)}>
                {name}
              </button>
            ))}
          </fieldset>
        </Scoreboard>
        <Board
          scenario={scenario}
          position={viewer === SPECTATOR ? { ...position, seen: undefined } : position}
          events={plan ? undefined : events}
          plan={plan}
          still={still}
        >
          {position.result && (
            <output className="lgb-banner">{describeResult(position.result, catalogue)}</output>
          )}
        </Board>
        <ReplayControls
          steps={steps}
          step={step}
          live={live}
          following={live && place.step === "latest"}
          onStep={goTo}
          onHold={() => onPlace({ viewer, step })}
          onNextView={() => see(viewers[viewerIndex + 1]?.id)}
        />
      </div>
      <aside className="lgb-panel">{panel ? panel(view) : <OrderLog view={view} />}</aside>
    </div>
  );
}
