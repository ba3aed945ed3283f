/** Keeps the place in a replay in the URL's fragment, as `#step=12&view=axis`. */
import { SPECTATOR } from "@lgeneral-bench/client";
import { useEffect, useState } from "react";

export interface ReplayPlace {
  /** How many orders have been played. `latest` follows a game as it grows. */
  step: number | "latest";
  /** A side's id, or `spectator`. */
  viewer: string;
}

/** Browsers refuse a page that rewrites its URL many times a second. */
const URL_DELAY_MS = 100;

function readPlace(firstStep: ReplayPlace["step"]): ReplayPlace {
  const fields = new URLSearchParams(location.hash.slice(1));
  const step = fields.get("step") ?? "";
  return {
    step: step === "latest" ? step : /^\d+$/.test(step) ? Number(step) : firstStep,
    viewer: fields.get("view") ?? SPECTATOR,
  };
}

/** `firstStep` is shown when the URL names none. */
export function useReplayPlace(
  firstStep: ReplayPlace["step"] = 0,
): [ReplayPlace, (place: ReplayPlace) => void] {
  const [place, setPlace] = useState(() => readPlace(firstStep));
  useEffect(() => {
    const follow = (): void => setPlace(readPlace(firstStep));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [firstStep]);
  useEffect(() => {
    const fields = new URLSearchParams({ step: String(place.step), view: place.viewer });
    const timer = setTimeout(
      () => history.replaceState(history.state, "", `#${fields}`),
      URL_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [place]);
  return [place, setPlace];
}
