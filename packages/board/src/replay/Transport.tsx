/** The buttons, slider and keys that move through a replay. */
import type { RecordStep } from "@lgeneral-bench/client";
import { type ReactElement, useEffect, useEffectEvent, useMemo, useState } from "react";
import { IconButton } from "../IconButton.js";
import { turnStops } from "./timeline.js";

const PLAY_STEP_MS = 600;

interface TransportProps {
  steps: readonly RecordStep[];
  step: number;
  onStep(step: number): void;
  onNextView(): void;
}

export function Transport({ steps, step, onStep, onNextView }: TransportProps): ReactElement {
  const [playing, setPlaying] = useState(false);
  const stops = useMemo(() => turnStops(steps), [steps]);
  const last = steps.length;
  const go = {
    first: () => onStep(0),
    previousTurn: () => onStep(stops.findLast((stop) => stop < step) ?? 0),
    previous: () => onStep(Math.max(0, step - 1)),
    next: () => onStep(Math.min(last, step + 1)),
    nextTurn: () => onStep(stops.find((stop) => stop > step) ?? last),
    last: () => onStep(last),
    play: () => {
      if (!playing && step === last) onStep(0);
      setPlaying(!playing);
    },
  };
  useKeys({
    Home: go.first,
    ArrowUp: go.previousTurn,
    ArrowLeft: go.previous,
    " ": go.play,
    ArrowRight: go.next,
    ArrowDown: go.nextTurn,
    End: go.last,
    v: onNextView,
  });
  const tick = useEffectEvent(() => (step < last ? go.next() : setPlaying(false)));
  useEffect(() => {
    const timer = playing ? setInterval(tick, PLAY_STEP_MS) : undefined;
    return () => clearInterval(timer);
  }, [playing]);

  return (
    <div className="lgb-transport">
      <IconButton icon="first" label="Start" shortcut="Home" onClick={go.first} />
      <IconButton
        icon="previousTurn"
        label="Previous turn"
        shortcut="↑"
        onClick={go.previousTurn}
      />
      <IconButton icon="previous" label="Previous order" shortcut="←" onClick={go.previous} />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        shortcut="Space"
        onClick={go.play}
      />
      <IconButton icon="next" label="Next order" shortcut="→" onClick={go.next} />
      <IconButton icon="nextTurn" label="Next turn" shortcut="↓" onClick={go.nextTurn} />
      <IconButton icon="last" label="Latest" shortcut="End" onClick={go.last} />
      <input
        type="range"
        aria-label="Order"
        min={0}
        max={last}
        value={step}
        onChange={(event) => onStep(event.target.valueAsNumber)}
      />
      <span className="lgb-count">{`${step} / ${last}`}</span>
    </div>
  );
}

/** Listens on the whole page, but leaves a key to any control that needs it. */
function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    const action = actions[event.key];
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    const controls =
      event.key === " "
        ? "input, select, textarea, button, summary"
        : "input:not([type=range]), select, textarea";
    if (!action || modified || (event.target instanceof Element && event.target.closest(controls)))
      return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
