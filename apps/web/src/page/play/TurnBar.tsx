/** Says whose turn it is, and ends the human's. */
import { Check, ChevronsRight, LogOut, RotateCcw } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "wouter";
import type { PlayView } from "../../contract.js";
import { call, useTask } from "../api.js";
import { duration } from "../format.js";
import { Button } from "../ui/buttons.js";
import { Problem } from "../ui/states.js";
import { isReady } from "./modes.js";

interface TurnBarProps {
  view: PlayView;
  fixed: boolean;
  canAct: boolean;
  onNext(): void;
  onEndTurn(): void;
  onLeave(): void;
}

function status({ state, opponent, thinking_seconds, fault }: PlayView): string {
  const { result, side } = state;
  if (result)
    return result.winner === null
      ? "The game is drawn"
      : result.winner === side
        ? "You won"
        : "You lost";
  if (fault?.stopped) return `${opponent} has stopped`;
  if (thinking_seconds !== null) return `${opponent} is thinking: ${duration(thinking_seconds)}`;
  return `Your turn: ${state.units.filter(isReady).length} of ${state.units.length} units ready`;
}

export function TurnBar({
  view,
  fixed,
  canAct,
  onNext,
  onEndTurn,
  onLeave,
}: TurnBarProps): ReactElement {
  const task = useTask();
  const over = view.state.result !== null;
  const thinking = view.thinking_seconds !== null && !view.fault?.stopped;
  return (
    <div className="turn-bar">
      <output className={thinking ? "thinking" : undefined} aria-label="Whose turn">
        {status(view)}
      </output>
      <Problem error={task.error} />
      {view.fault?.stopped && (
        <Button icon={RotateCcw} onClick={() => task.run(() => call("POST", "/play/retry"))}>
          Try again
        </Button>
      )}
      {!fixed && (
        <Button
          icon={LogOut}
          confirm={over ? undefined : "Leave this game? It cannot be continued."}
          onClick={() => task.run(() => call("DELETE", "/play").then(onLeave))}
        >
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
          <Button icon={Check} primary disabled={!canAct} onClick={onEndTurn}>
            End turn
          </Button>
        </>
      )}
    </div>
  );
}
