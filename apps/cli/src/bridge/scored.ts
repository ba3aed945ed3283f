/** The bridge's operations on scored games, which go into a results folder. Inspect's samples use them. */
import { createHash } from "node:crypto";
import type { ToolSpec } from "@lgeneral-bench/env";
import type { AgentReply, Turn } from "@lgeneral-bench/harness";
import { dummyAgent } from "@lgeneral-bench/harness";
import { type OwnAgent, type RunOptions, suiteFromFlags } from "@lgeneral-bench/runner";
import { type GameFlags, listGames, type SuiteVariant } from "@lgeneral-bench/runner/internal";
import { nameOf, type Score, ScoredRun } from "./scored-run.js";

const MAX_VERSION = 100;

interface Job {
  dir: string;
  data?: string;
  flags: GameFlags;
  variant?: SuiteVariant;
  agent: string;
  model: string;
  /** All else that makes the entry. */
  settings: Record<string, unknown>;
  /** How many games the job has. */
  games: number;
}

interface Opening {
  prompt: string;
  tools: readonly ToolSpec[];
  opening: string;
}

/** By job. A run lasts while any of its games is held. */
const runs = new Map<string, { run: Promise<ScoredRun>; holders: number }>();
const holds = new Map<number, { key: string; name: string; run: Promise<ScoredRun> }>();
let closing: Promise<unknown> = Promise.resolve();

function optionsOf(job: Job, createAgent: OwnAgent["createAgent"]): RunOptions {
  const { dir, data, flags, variant, agent, model, settings, games } = job;
  const own = { model, agent, version: versionOf(settings), gamesAtOnce: games, createAgent };
  return { dir, data, suite: { ...suiteFromFlags(flags), variant }, agents: [own] };
}

/** Settings that are long or nested, and so might hold a key, go by their hash. */
function versionOf(settings: Job["settings"]): string | undefined {
  const entries = Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1));
  const text = entries
    .map(([key, value]) => (key === "version" ? value : `${key}=${value}`))
    .join(" ");
  const isPlain = entries.every(([, value]) => typeof value !== "object") && !text.includes("\n");
  if (isPlain && text.length <= MAX_VERSION) return text || undefined;
  return createHash("sha256").update(JSON.stringify(entries)).digest("hex").slice(0, 12);
}

export async function gameNames(job: Job): Promise<string[]> {
  const games = await listGames(optionsOf(job, dummyAgent));
  return games.filter(({ model }) => model === job.model).map(nameOf);
}

/** Takes a game, which is then played by `next` and `reply` until it is released. */
export function hold(id: number, job: Job, name: string): void {
  const key = JSON.stringify(job);
  const start = (): ScoredRun =>
    new ScoredRun(job.dir, job.model, (create) => optionsOf(job, create));
  const shared = runs.get(key) ?? { run: closing.then(start), holders: 0 };
  shared.holders++;
  runs.set(key, shared);
  holds.set(id, { key, name, run: shared.run });
}

async function held(id: number): Promise<[ScoredRun, string]> {
  const { run, name } = holds.get(id) as NonNullable<ReturnType<typeof holds.get>>;
  return [await run, name];
}

/** The start of a fresh conversation, or the game's score. */
export async function next(id: number): Promise<Opening | { score: Score }> {
  const [run, name] = await held(id);
  const turn = await run.next(name);
  if (!("opening" in turn)) return { score: turn };
  return { prompt: turn.prompt, tools: turn.tools, opening: turn.opening() };
}

export async function reply(
  id: number,
  given: AgentReply,
): Promise<Pick<Turn, "over"> & Awaited<ReturnType<Turn["reply"]>>> {
  const [run, name] = await held(id);
  const turn = run.turn(name);
  const answer = await turn.reply(given);
  if (!turn.over && turn.conversation.secondsLeft() <= 0)
    turn.conversation.notice("time_limit", "The turn's time limit was reached.");
  return { ...answer, over: turn.over };
}

/** Whether a fresh conversation can help. It cannot if one has filled before its first order. */
export async function contextFull(id: number): Promise<boolean> {
  const [run, name] = await held(id);
  const { conversation } = run.turn(name);
  if (conversation.wasFull) return false;
  conversation.notice("context_full", "The model's context was full.");
  return true;
}

export async function release(id: number): Promise<void> {
  const { key = "", name = "" } = holds.get(id) ?? {};
  const shared = runs.get(key);
  if (!shared) return;
  holds.delete(id);
  if (--shared.holders > 0) return (await shared.run).leave(name);
  runs.delete(key);
  const closed = shared.run.then((run) => run.close());
  closing = Promise.allSettled([closing, closed]).then(() => {});
  await closed;
}
