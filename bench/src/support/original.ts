/** Debian's `lgeneral` playing kukgen/Ancona against itself, as the engine's peer. */
import { existsSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { inScratch } from "./measure.js";

const PROGRAM = "/usr/games/lgeneral";
const FLAGS = ["--control=cpu", "--control=cpu", "--no-deploy-turn", "--speed=100", "--ai-debug=0"];
const TIME_LIMIT_MS = 80_000;

export const ORIGINAL_NAME = "Debian's lgeneral";

export interface OriginalRun {
  /** Until the first side turn began. */
  startMs: number;
  peakMb: number;
  /** Processor time from then on: its drawing counts, and its pauses do not. */
  playMs: number;
}

export function hasOriginal(): boolean {
  if (existsSync(PROGRAM)) return true;
  console.error("The peer's figures are left out; install lgeneral to get them");
  return false;
}

/** Linux only. */
export function peakMb(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

function processorMs(pid: number | undefined): number {
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

/** It never exits, and pauses for 3 s in each side turn, so it is stopped after `turns` turns. */
export function runOriginal(turns: number): Promise<OriginalRun> {
  return inScratch(async (home) => {
    const began = performance.now();
    const game = execa("stdbuf", ["-oL", PROGRAM, ...FLAGS, "kukgen/Ancona"], {
      env: { HOME: home, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" },
      timeout: TIME_LIMIT_MS,
      killSignal: "SIGKILL",
      reject: false,
    });
    let start: { wall: number; processor: number } | undefined;
    let sideTurns = 0;
    for await (const line of game) {
      if (line.includes("AI Turn")) {
        start ??= { wall: performance.now(), processor: processorMs(game.pid) };
      }
      if (line.includes("AI Finalized")) sideTurns++;
      if (!start || sideTurns < 2 * turns) continue;
      const playMs = processorMs(game.pid) - start.processor;
      const run = { startMs: start.wall - began, peakMb: peakMb(game.pid), playMs };
      game.kill();
      return run;
    }
    throw new Error(`${PROGRAM} did not play ${turns} turns:\n${(await game).stderr}`);
  });
}

/** The scenarios that `search` and `master` were tuned on, which their benchmarks leave out. */
export const TUNED_ON = ["Ancona", "Bosnia", "Isonzo_1917", "Serbia_1914"].map(
  (name) => `kukgen/${name}`,
);
