/** The flags of `addModelOptions`, checked and in the terms of the libraries. */
import { usageError } from "@lgeneral-bench/core";
import type { ModelSettings } from "@lgeneral-bench/models/internal";
import {
  type Patience,
  type Sampling,
  samplingSchema,
  THINKING_LEVELS,
  TOOL_MODES,
} from "@lgeneral-bench/models/internal";
import type { LocalOptions } from "@lgeneral-bench/runner/internal";
import { chooseName } from "@lgeneral-bench/scenarios/internal";
import type { ModelOptions } from "../model-options.js";

/** About the longest that a timer can wait. */
const MAX_SECONDS = 2_000_000;

/** The server of `--base-url`, if there is one. */
export function endpointFromFlags({ baseUrl, keyEnv }: ModelOptions): LocalOptions["endpoint"] {
  if (baseUrl !== undefined) return { baseUrl, keyEnv };
  if (keyEnv === undefined) return undefined;
  throw usageError("bad_flag", "--key-env names the key of the server at --base-url: give both.");
}

/** Holds only what was given. */
export function settingsFromFlags(options: ModelOptions): ModelSettings {
  const { thinking, toolMode, contextLength, sampling } = options;

  return {
    ...(thinking !== undefined && {
      thinking: chooseName("thinking level", thinking, THINKING_LEVELS),
    }),
    ...(toolMode !== undefined && { tool_mode: chooseName("tool mode", toolMode, TOOL_MODES) }),
    ...(contextLength && { context_length: contextLength }),
    ...(sampling && { sampling: samplingOf(sampling) }),
  };
}

export function patienceFromFlags(options: ModelOptions): Partial<Patience> {
  const { retries, retrySeconds, silenceSeconds } = options;
  if (silenceSeconds === 0 || (silenceSeconds ?? 0) > MAX_SECONDS) {
    throw usageError("bad_flag", `--silence-seconds must be above 0 and at most ${MAX_SECONDS}.`);
  }
  return { retries, retry_seconds: retrySeconds, no_progress_seconds: silenceSeconds };
}

function samplingOf(settings: string[]): Sampling {
  const sampling: Sampling = {};
  for (const setting of settings) {
    const [name = "", value = ""] = setting.split(/=(.*)/s);
    const key = chooseName(
      "sampling setting",
      name.replaceAll("-", "_"),
      samplingSchema.keyof().options,
    );
    const number = samplingSchema.shape[key].safeParse(value.trim() ? Number(value) : Number.NaN);
    if (!number.success) {
      const cause = Number.isNaN(Number(value || "none"))
        ? `write ${key}=NUMBER`
        : number.error.issues[0]?.message;
      throw usageError("bad_flag", `--sampling ${JSON.stringify(setting)}: ${cause}.`);
    }
    sampling[key] = number.data;
  }
  return sampling;
}
