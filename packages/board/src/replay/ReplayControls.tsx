/** The buttons, slider and keys that move through a replay. */
import type { RecordStep } from "@lgeneral-bench/client";
import { type ReactElement, useEffect, useEffectEvent, useMemo, useState } from "react";
import { IconButton } from "../IconButton.js";
import { useKeys } from "../useKeys.js";
import { turnStops } from "./timeline.js";

const PLAY_STEP_MS = 600;

interface TransportProps {
  steps: readonly RecordStep[];
  step: number;
  /** Whether the record is still growing. */
  live: boolean;
  /** Whether the replay is at its end, and moves on with it. */
  following: boolean;
  onStep(step: number): void;
  /** Stops following, where it is. */
  onHold(): void;
  onNextView(): void;
}

export function ReplayControls(props: TransportProps): ReactElement {
  const { steps, step, live, following, onStep, onHold, onNextView } = props;
  const [playing, setPlaying] = useState(false);
  const stops = useMemo(() => turnStops(steps), [steps]);
  const last = steps.length;
  const moving = playing || following;
  const go = {
    first: () => onStep(0),
    previousTurn: () => onStep(stops.findLast((stop) => stop < step) ?? 0),
    previous: () => onStep(Math.max(0, step - 1)),
    next: () => onStep(Math.min(last, step + 1)),
    nextTurn: () => onStep(stops.find((stop) => stop > step) ?? last),
    last: () => onStep(last),
    play: () => {
      if (following) onHold();
      else if (!playing && step === last) onStep(live ? last : 0);
      setPlaying(!moving);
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
        icon={moving ? "pause" : "play"}
        label={moving ? "Pause" : "Play"}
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
