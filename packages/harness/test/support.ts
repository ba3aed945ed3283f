/** What the harness's tests share: scratch folders, short games and players that need no server. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseRecord } from "@lgeneral-bench/client";
import { openModel } from "@lgeneral-bench/models";
import { type MockOptions, startMock } from "@lgeneral-bench/models/mock";
import { bundledScenario, withTurnLimit } from "@lgeneral-bench/scenarios";
import { onTestFinished } from "vitest";
import {
  type Agent,
  GAME_FILES,
  type PlayOptions,
  parseTranscript,
  playGame,
  type Turn,
} from "../src/index.js";
import { piAgent } from "../src/pi.js";

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "lgeneral-harness-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const arena = (turns = 3) => withTurnLimit(bundledScenario("Benchmark"), turns);

function readGame(folder: string) {
  const [record, transcript] = [GAME_FILES.record, GAME_FILES.transcript].map((name) =>
    readFileSync(join(folder, name), "utf8"),
  );
  return { text: { record, transcript }, ...parseRecord(record), ...parseTranscript(transcript) };
}

/** Plays axis, by default for three turns of the first arena. */
export async function play(player: Agent, options: Partial<PlayOptions> = {}) {
  const folder = options.folder ?? scratch();
  const report = await playGame({
    scenario: arena(),
    players: { axis: player },
    ...options,
    folder,
  });
  const game = readGame(folder);
  const ofType = (type: string) => game.entries.filter((entry) => entry.type === type);
  return { ...game, folder, report, axis: report.sides.axis, ofType };
}

/** A mock server, and the pi agent on it. */
export async function mockModel(reply?: MockOptions["reply"]) {
  const mock = await startMock({ reply });
  onTestFinished(() => mock.close());
  const endpoint = { kind: "openai", base_url: mock.url } as const;
  const model = await openModel({ model: "local/mock", endpoint }, { patience: { retries: 0 } });
  return { mock, agent: piAgent(model) };
}

/** An agent that runs `turn` and then ends the turn. */
export function agentOf(play: (turn: Turn) => Promise<unknown>): Agent {
  return {
    async playTurn(turn) {
      await play(turn);
      await turn.call("end_turn");
    },
  };
}
