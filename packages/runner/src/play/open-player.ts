/** A player by its name, for a single game outside any run. */
import type { Player } from "@lgeneral-bench/harness";
import { FaultError } from "@lgeneral-bench/models/internal";
import { describePlayer, settleToolMode } from "../plan/player.js";
import type { SuiteFlags } from "../suite/flags.js";
import { requireLocalModel } from "./base-url.js";
import type { ModelChoice } from "./host.js";
import { LocalHost, type LocalHostOptions } from "./local-host.js";

export interface OpenPlayerOptions extends LocalHostOptions {
  settings?: SuiteFlags["settings"];
  patience?: ModelChoice["patience"];
  signal?: AbortSignal;
}

/** A model is loaded and checked first. If it cannot play, this throws with the remedy. */
export async function openPlayer(name: string, options: OpenPlayerOptions = {}): Promise<Player> {
  const { settings, patience, signal = new AbortController().signal } = options;
  if (options.endpoint) requireLocalModel([name]);
  const host = new LocalHost(options);
  const player = await describePlayer({ ...settings, model: name, enabled: true }, host, {
    patience,
  });
  if (player.spec.kind === "model") {
    const { choice } = player.spec;
    await host.confirm(choice);
    const loaded = player.server.loads_models ? await host.load(choice, signal) : {};
    if (loaded.fault) throw new FaultError(loaded.fault);
    const { fault, tool_mode = "native" } = await host.check(choice, signal);
    if (fault) throw new FaultError(fault);
    settleToolMode(player, tool_mode);
  }
  return host.player(player.spec);
}
