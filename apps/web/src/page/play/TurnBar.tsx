/** Says whose turn it is, and ends the human's. */
import { Check, ChevronsRight, History, LogOut, RotateCcw, SkipForward } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "wouter";
import type { PlayView } from "../../contract.js";
import { call, useTask } from "../api.js";
import { duration } from "../format.js";
import { Button } from "../ui/buttons.js";
import { ErrorNote } from "../ui/states.js";
import { isReady } from "./modes.js";
import type { Playback } from "./usePlayback.js";
import { verdictFor } from "./verdict.js";

interface TurnBarProps {
  view: PlayView;
  fixed: boolean;
  canAct: boolean;
  playback: Playback;
  onNext(): void;
  onEndTurn(): void;
  onLeave(): void;
}

function status({ state, opponent, thinking_seconds, fault }: PlayView, watching: boolean): string {
  if (watching) return `${opponent} is moving`;
  if (state.result) return verdictFor(state.side, state.result);
  if (fault?.stopped) return `${opponent} has stopped`;
  if (thinking_seconds !== null) return `${opponent} is thinking: ${duration(thinking_seconds)}`;
  return `Your turn: ${state.units.filter(isReady).length} of ${state.units.length} units ready`;
}

export function TurnBar({
  view,
  fixed,
  canAct,
  playback,
  onNext,
  onEndTurn,
  onLeave,
}: TurnBarProps): ReactElement {
  const task = useTask();
  const { result, phase, units } = view.state;
  const watching = playback.frame !== undefined;
  const over = result !== null && !watching;
  const idle = view.orders_given === 0 && phase === "play" && units.some(isReady);
  const thinking = watching || (view.thinking_seconds !== null && !view.fault?.stopped);
  return (
    <div className="turn-bar">
      <output className={thinking ? "thinking" : undefined} aria-label="Whose turn">
        {status(view, watching)}
      </output>
      <ErrorNote error={task.error} />
      {view.fault?.stopped && (
        <Button icon={RotateCcw} onClick={() => task.run(() => call("POST", "/play/retry"))}>
          Try again
        </Button>
      )}
      {watching ? (
        <Button icon={SkipForward} onClick={playback.skip}>
          Skip
        </Button>
      ) : (
        playback.again && (
          <Button icon={History} onClick={playback.again}>
            Watch again
          </Button>
        )
      )}
      {!fixed && (
        <Button icon={LogOut} onClick={() => task.run(() => call("DELETE", "/play").then(onLeave))}>
          {over ? "New game" : "Leave"}
        </Button>
      )}
      {over ? (
        <Link className="button primary" href={`/games/${view.id}`}>
          Replay
        </Link>
      ) : (
        <>
          <Button icon={ChevronsRight} disabled={!canAct} onClick={onNext}>
            Next unit
          </Button>
          <Button
            icon={Check}
            primary
            once
            disabled={!canAct}
            confirm={idle ? "You have given no order in this turn. End it?" : undefined}
            onClick={onEndTurn}
          >
            End turn
          </Button>
        </>
      )}
    </div>
  );
}
