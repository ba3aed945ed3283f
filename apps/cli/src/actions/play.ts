/** Serves one game between a human and a model, and tells the terminal whose turn it is. */

import type { PlayEvent } from "@lgeneral-bench/harness";
import { plainText } from "@lgeneral-bench/leaderboard/internal";
import { openPlayer } from "@lgeneral-bench/runner";
import { openScenario } from "@lgeneral-bench/runner/scenario";
import { type PlayView, startWebApp } from "@lgeneral-bench/web";
import type { ModelOptions } from "../model-options.js";
import { endpointFromFlags, patienceFromFlags, settingsFromFlags } from "./model-flags.js";
import { serveUntilStopped, type UiOptions } from "./ui.js";

export interface PlayFlags extends UiOptions, ModelOptions {
  model: string;
  scenario: string;
  /** The model's. */
  side?: string;
  seed?: number;
  verbose?: boolean;
}

const TICK_MS = 200;
/** Where a line cannot be rewritten, the time is told this often. */
const LOG_SECONDS = 10;

const VERDICTS = { win: "You won", loss: "You lost", draw: "No winner" };

function statusOf({ state, opponent, thinking_seconds, fault }: PlayView): string {
  const { result, turn, turns, side } = state;
  if (result) {
    const verdict = VERDICTS[result.outcomes[side ?? ""] ?? "draw"];
    return `Game over on turn ${result.turn}. ${verdict}: ${result.message || result.label}`;
  }
  const when = state.phase === "deployment" ? "Deployment" : `Turn ${turn} of ${turns}`;
  if (fault)
    return `${when}: ${opponent} ${fault.stopped ? "has stopped" : "will try again"}. ${fault.message}`;
  if (thinking_seconds === null) return `${when}: your turn`;
  const shown = thinking_seconds - (process.stderr.isTTY ? 0 : thinking_seconds % LOG_SECONDS);
  return `${when}: ${opponent} is thinking, ${shown} s`;
}

function verboseText(event: PlayEvent): string | undefined {
  if (event.type === "call") return `> ${event.name} ${JSON.stringify(event.arguments)}`;
  if (event.type === "result" && event.refusal) return `refused: ${event.text}`;
  if (event.type !== "reply") return undefined;
  return event.content.flatMap((part) => part.thinking ?? part.text ?? []).join("\n");
}

export async function play(options: PlayFlags): Promise<void> {
  const { dir, data, host, port, model, side, seed } = options;
  const scenario = await openScenario(options.scenario, { data });
  const settings = settingsFromFlags(options);
  const player = await openPlayer(model, {
    settings,
    patience: patienceFromFlags(options),
    endpoint: endpointFromFlags(options),
  });

  let ticking = false;
  /** A ticking line gives way to the next one. */
  function tell(text: string, ticks = false): void {
    if (ticking) process.stderr.write("\r\x1b[K");
    ticking = ticks && process.stderr.isTTY;
    process.stderr.write(text.split("\n").map(plainText).join("\n") + (ticking ? "" : "\n"));
  }
  function onEvent(event: PlayEvent): void {
    const text = options.verbose && verboseText(event);
    if (text) tell(text);
    if (event.type === "turn_end")
      tell(`${model} thought for ${event.metrics.seconds.toFixed(1)} s`);
  }

  const app = await startWebApp({
    dir,
    host,
    port,
    play: { scenario, model, player, settings, side, seed, onEvent },
  });
  let told = "";
  const timer = setInterval(() => {
    const view = app.playView();
    if (!view || statusOf(view) === told) return;
    told = statusOf(view);
    tell(told, view.thinking_seconds !== null && !view.fault);
  }, TICK_MS);
  await serveUntilStopped(app, options).finally(() => clearInterval(timer));
}
