/** The human's board, and the panel that gives the orders which a click cannot. */
import { Board, describeResult, makeCatalogue, Scoreboard } from "@lgeneral-bench/board";
import type { Action, Hex, Layer, Place, PublicScenario } from "@lgeneral-bench/client";
import { type ReactElement, useMemo, useState } from "react";
import type { PlayView } from "../../contract.js";
import { call, useTask } from "../api.js";
import { Tabs } from "../ui/buttons.js";
import { Problem } from "../ui/states.js";
import { useShortcuts } from "../ui/useShortcuts.js";
import { Briefing } from "./Briefing.js";
import { EventLog } from "./EventLog.js";
import { ReservePanel } from "./ReservePanel.js";
import { TurnBar } from "./TurnBar.js";
import { UnitPanel } from "./UnitPanel.js";
import { useSelection } from "./useSelection.js";

interface PlayBoardProps {
  view: PlayView;
  scenario: PublicScenario;
  fixed: boolean;
  error: Error | undefined;
  onView(view: PlayView | null): void;
}

/** Where the unit that has just moved now stands, if it can still attack. */
function stillArmed({ state, log, recent }: PlayView): Place | undefined {
  const move = log.slice(log.length - recent).find((event) => event.type === "move");
  if (!move || !("path" in move)) return undefined;
  const at = String(move.path.at(-1));
  return state.units.find(
    (unit) => String(unit.at) === at && unit.layer === move.unit.layer && unit.attacks.length > 0,
  );
}

export function PlayBoard({ view, scenario, fixed, error, onView }: PlayBoardProps): ReactElement {
  const { state, log, recent } = view;
  const catalogue = useMemo(() => makeCatalogue(scenario), [scenario]);
  const events = useMemo(() => log.slice(log.length - recent), [log, recent]);
  const selection = useSelection(state);
  const [tab, setTab] = useState("Orders");
  const task = useTask();
  const myTurn = state.to_move === state.side;
  const canAct = myTurn && !task.busy;

  function order(action: Action): void {
    if (!canAct) return;
    task.run(async () => {
      const next = await call<PlayView>("POST", "/play/order", {
        action,
        state_version: state.state_version,
      });
      onView(next);
      selection.select(action.type === "move" ? stillArmed(next) : undefined);
    });
  }
  function pick(hex: Hex, layer: Layer): void {
    const action = canAct ? selection.pick(hex, layer) : undefined;
    if (action) order(action);
    else setTab("Orders");
  }
  useShortcuts({ n: selection.selectNext, Escape: () => selection.select(undefined) });

  const position = { ...state, units: [...state.units, ...state.allies, ...state.enemies] };
  const names = { [state.side ?? ""]: "You", [view.opponent_side]: view.opponent };
  const hasReserve = state.reserve.length + state.purchases.length + state.prestige > 0;
  const panel = { state, scenario, selection, order, disabled: !canAct };
  return (
    <div className="lgb-replay" aria-busy={task.busy}>
      <div className="lgb-stage">
        <Scoreboard
          scenario={scenario}
          position={position}
          viewer={state.side ?? undefined}
          names={names}
        />
        <Board
          scenario={scenario}
          position={position}
          events={events}
          marks={myTurn ? selection.marks : undefined}
          onPick={pick}
        >
          {state.result && (
            <output className="lgb-banner">{describeResult(state.result, catalogue)}</output>
          )}
        </Board>
        <TurnBar
          view={view}
          fixed={fixed}
          canAct={canAct}
          onNext={selection.selectNext}
          onEndTurn={() => order({ type: "end_turn" })}
          onLeave={() => onView(null)}
        />
      </div>
      <aside className="lgb-panel">
        <Tabs
          tabs={["Orders", ...(hasReserve || tab === "Reserve" ? ["Reserve"] : []), "Briefing"]}
          value={tab}
          onChange={setTab}
        />
        <div className="panel-body">
          <Problem error={error ?? task.error ?? view.fault} />
          {tab === "Orders" && myTurn && <UnitPanel {...panel} catalogue={catalogue} />}
          {tab === "Orders" && <EventLog events={log} catalogue={catalogue} />}
          {tab === "Reserve" && <ReservePanel {...panel} catalogue={catalogue} />}
          {tab === "Briefing" && (
            <Briefing scenario={scenario} state={state} catalogue={catalogue} />
          )}
        </div>
      </aside>
    </div>
  );
}
