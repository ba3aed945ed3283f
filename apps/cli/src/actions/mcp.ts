/** `mcp`: an MCP client plays scored games. Stdout carries the protocol, and nothing else. */

import { plural } from "@lgeneral-bench/core";
import { serveMcp } from "@lgeneral-bench/harness/mcp";
import { type RunSummary, runSuite, suiteFromFlags } from "@lgeneral-bench/runner";
import type { GameFlags } from "@lgeneral-bench/runner/internal";
import manifest from "../../package.json" with { type: "json" };
import type { CommonOptions } from "../usage.js";
import { updateBoard } from "./board.js";
import { stopSignal } from "./play-runs.js";

export interface McpFlags extends CommonOptions, GameFlags {
  name: string;
  agentVersion?: string;
  data?: string;
  variant?: string[];
}

function formatSummary({ games, results }: RunSummary): string {
  const lines = results.map(
    ({ track, scenario, side, seed, outcome, points }) =>
      `${track ?? scenario} as ${side}, seed ${seed}: ${outcome}${points === null ? "" : `, score ${points}`}`,
  );
  const owed = games.length - results.length;
  const verdict =
    owed > 0
      ? `${plural(owed, "game")} could not be played; start the server again to go on.`
      : "Every game is played.";
  return [verdict, ...lines].join("\n");
}

export async function mcp({
  name,
  agentVersion,
  dir,
  data,
  json,
  ...games
}: McpFlags): Promise<void> {
  const suite = suiteFromFlags(games);
  await serveMcp({
    version: manifest.version,
    notes: suite.variant?.notes !== "off",
    signal: stopSignal(),
    async play(createAgent, signal) {
      const summary = await runSuite({
        dir,
        data,
        suite,
        signal,
        agents: [{ model: name, agent: "mcp", version: agentVersion, createAgent }],
        onEvent: (event) => {
          if (event.type === "notice") console.error(event.message);
        },
      });
      if (summary.results.length > 0) await updateBoard(dir, summary.attempts);
      return formatSummary(summary);
    },
  });
}
