/** The human's board, and the panel that gives the orders which a click cannot. */
import {
  Board,
  type BoardHandle,
  describeResult,
  makeCatalogue,
  Scoreboard,
} from "@lgeneral-bench/board";
import { useKeys } from "@lgeneral-bench/board/internal";
import type { Hex, Layer, Order, Place, PublicScenario } from "@lgeneral-bench/client";
import { type ReactElement, useMemo, useRef, useState } from "react";
import type { PlayView } from "../../contract.js";
import { call, useTask } from "../api.js";
import { Tabs } from "../ui/buttons.js";
import { ErrorNote, NoteLine } from "../ui/states.js";
import { Briefing } from "./Briefing.js";
import { EventLog } from "./EventLog.js";
import { ReservePanel } from "./ReservePanel.js";
import { TurnBar } from "./TurnBar.js";
import { UnitPanel } from "./UnitPanel.js";
import { usePlayback } from "./usePlayback.js";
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
  const playback = usePlayback(view.watch);
  const { frame } = playback;
  const board = useRef<BoardHandle>(null);
  const [tab, setTab] = useState("Orders");
  const task = useTask();
  const myTurn = state.to_move === state.side && !frame;
  const canAct = myTurn && !task.busy;

  function give(order: Order): void {
    if (!canAct) return;
    // The button that gave the order is about to be disabled, or to go.
    board.current?.focus();
    task.run(async () => {
      const next = await call<PlayView>("POST", "/play/order", {
        order,
        state_version: state.state_version,
      });
      onView(next);
      selection.select(order.type === "move" ? stillArmed(next) : undefined);
    });
  }
  function pick(hex: Hex, layer: Layer): void {
    const order = canAct ? selection.pick(hex, layer) : undefined;
    if (order) give(order);
    else setTab("Orders");
  }
  function selectNext(): void {
    playback.skip();
    setTab("Orders");
    board.current?.focus(selection.selectNext()?.at);
  }
  useKeys({ n: selectNext, Escape: frame ? playback.skip : () => selection.select(undefined) });

  const position = frame ?? {
    ...state,
    units: [...state.units, ...state.allies, ...state.enemies],
  };
  const told = log.slice(0, log.length - playback.untold);
  const names = { [state.side ?? ""]: "You", [view.opponent_side]: view.opponent };
  const hasReserve = state.reserve.length + state.purchases.length + state.prestige > 0;
  const panel = { state, scenario, selection, give, disabled: !canAct };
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
          ref={board}
          scenario={scenario}
          position={position}
          events={frame?.events ?? (view.watch && selection.unit ? undefined : events)}
          still={!frame && view.watch !== null}
          marks={myTurn ? selection.marks : undefined}
          onPick={pick}
        >
          {state.result && !frame && (
            <output className="lgb-banner">{describeResult(state.result, catalogue)}</output>
          )}
        </Board>
        <TurnBar
          view={view}
          fixed={fixed}
          canAct={canAct}
          playback={playback}
          onNext={selectNext}
          onEndTurn={() => give({ type: "end_turn" })}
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
          <ErrorNote error={error ?? task.error ?? view.fault} />
          {state.news?.map(({ text }) => (
            <NoteLine key={text} note={{ text, fault: false }} />
          ))}
          {tab === "Orders" && myTurn && <UnitPanel {...panel} catalogue={catalogue} />}
          {tab === "Orders" && <EventLog events={told} catalogue={catalogue} />}
          {tab === "Reserve" && <ReservePanel {...panel} catalogue={catalogue} />}
          {tab === "Briefing" && (
            <Briefing scenario={scenario} state={state} catalogue={catalogue} />
          )}
        </div>
      </aside>
    </div>
  );
}
