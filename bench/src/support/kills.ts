/** A run against the deterministic mock, killed 50 times, compared with an undisturbed one. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Mock, startMock } from "@lgeneral-bench/models/mock";
import { gamePaths, readResults, readTranscript, readUsage } from "@lgeneral-bench/runner/folder";
import { buildBoard } from "@lgeneral-bench/scorer";
import { seededRandom } from "@lgeneral-bench/scorer/testing";
import type { Figure } from "./figure.js";
import { inScratch } from "./measure.js";
import { cli, kill, type Process, printed, startRedis, succeed } from "./runs.js";

const KILLS = 50;
const GAMES_AT_ONCE = 4;
const MODEL = "local/scripted";

/** Keeps the mock from answering for a while, or the other worker would finish the run during restarts. */
type Hold = (until: Promise<unknown>) => Promise<unknown>;

interface Outcome {
  /** By id, each scored result with its record. */
  games: Map<string, string>;
  lines: number;
  /** The entry's score with its interval, as the leaderboard has it. */
  score: string;
  /** The ids of the replies in the transcripts, and in usage.jsonl. */
  stored: string[];
  logged: string[];
}

function outcomeOf(folder: string): Outcome {
  const dir = join(folder, "results");
  const results = readResults(dir).filter(({ outcome }) => outcome !== null);
  const games = results.map(({ id, level, status, points, result }) => {
    const record = readFileSync(gamePaths(dir, id).record, "utf8");
    return [id, JSON.stringify([level, status, points, result, record])] as const;
  });
  const row = buildBoard(results).entries.find(({ model }) => model === MODEL);
  return {
    score: JSON.stringify([row?.overall, row?.overall_interval]),
    games: new Map(games),
    lines: results.length,
    stored: results.flatMap(({ id }) => readTranscript(dir, id).replies.map((reply) => reply.id)),
    logged: readUsage(dir).flatMap(({ reply }) => reply ?? []),
  };
}

/** Gives a function that waits for a random moment, so that the kills are spread over a run's calls. */
function moments(mock: Mock, calls: number): (running: Process) => Promise<void> {
  const random = seededRandom(1);
  const end = mock.count + calls;
  let killsLeft = KILLS;
  return async (running) => {
    const stride = Math.max(0, end - mock.count) / (2 + killsLeft--);
    const target = mock.count + 1 + 2 * stride * random();
    while (mock.count < target && running.exitCode === null) await sleep(2);
    await sleep(random() * 20);
    if (running.exitCode === null) return;
    throw new Error(`The run ended before its last kill:\n${(await running).stderr.slice(-2000)}`);
  };
}

async function killLocally(
  folder: string,
  run: string[],
  mock: Mock,
  calls: number,
): Promise<void> {
  const start = (): Process =>
    cli(folder, [...run, "--base-url", mock.url, "--parallel", GAMES_AT_ONCE]);
  const nextMoment = moments(mock, calls);
  for (let count = 0; count < KILLS; count++) {
    const running = start();
    await nextMoment(running).finally(() => kill(running));
  }
  await succeed(start());
}

/** The victims are, in turn, each of two workers, Redis, and the command that started the run. */
async function killQueued(
  folder: string,
  run: string[],
  mock: Mock,
  calls: number,
  hold: Hold,
): Promise<void> {
  const redis = await startRedis(folder);
  const startWorker = (): Process =>
    cli(folder, [
      "worker",
      "--queue",
      redis.url,
      "--base-url",
      mock.url,
      "--parallel",
      GAMES_AT_ONCE / 2,
    ]);
  const startRun = (): Process => cli(folder, [...run, "--queue", redis.url]);
  const workers = [startWorker(), startWorker()];
  let running = startRun();
  const nextMoment = moments(mock, calls);
  try {
    for (let count = 0; count < KILLS; count++) {
      await nextMoment(running);
      const victim = count % 4;
      const worker = workers[victim];
      if (worker) {
        await kill(worker);
        workers[victim] = startWorker();
        await hold(printed(workers[victim], "Waiting for games"));
      } else if (victim === workers.length) {
        await redis.restart();
      } else {
        await kill(running);
        running = startRun();
      }
    }
    await succeed(running);
  } finally {
    await Promise.all([running, ...workers].map(kill));
    await redis.stop();
  }
}

function compare(name: string, games: number, calm: Outcome, disturbed: Outcome): Figure[] {
  const same = [...calm.games].filter(([id, game]) => disturbed.games.get(id) === game).length;
  const logged = new Set(disturbed.logged);
  const misLogged =
    disturbed.stored.filter((id) => !logged.has(id)).length +
    Math.abs(disturbed.logged.length - disturbed.stored.length);
  return [
    {
      name: `${name}: games identical to the undisturbed run's`,
      value: same,
      unit: "",
      atLeast: games,
    },
    {
      name: `${name}: scored results`,
      value: disturbed.lines,
      unit: "",
      atLeast: games,
      atMost: games,
    },
    {
      name: `${name}: the same score and interval`,
      value: Number(calm.score === disturbed.score),
      unit: "",
      atLeast: 1,
    },
    {
      name: `${name}: stored replies asked for again`,
      value: disturbed.stored.length - calm.stored.length,
      unit: "",
      atMost: 0,
    },
    { name: `${name}: replies not logged exactly once`, value: misLogged, unit: "", atMost: 0 },
  ];
}

/** `flags` are those of `run`, and must ask for so many `games`. */
export async function surviveKills(
  protocol: string,
  flags: string[],
  games: number,
): Promise<Figure[]> {
  const run = ["run", "--model", MODEL, "--protocol", protocol, ...flags];
  let held: Promise<unknown> = Promise.resolve();
  const hold: Hold = (until) => {
    held = until;
    return until;
  };
  const mock = await startMock({ keepRequests: false, reply: () => held.then(() => undefined) });
  const play = (work: (folder: string) => Promise<unknown>): Promise<Outcome> =>
    inScratch(async (folder) => {
      await work(folder);
      await succeed(cli(folder, ["verify"]));
      return outcomeOf(folder);
    });
  try {
    const calm = await play((folder) =>
      succeed(cli(folder, [...run, "--base-url", mock.url, "--parallel", GAMES_AT_ONCE])),
    );
    const calls = calm.stored.length;
    const local = await play((folder) => killLocally(folder, run, mock, calls));
    const queued = await play((folder) => killQueued(folder, run, mock, calls, hold));
    return [
      ...compare(`${protocol}, 50 kills`, games, calm, local),
      ...compare(`${protocol}, 50 kills of workers, Redis and the run`, games, calm, queued),
    ];
  } finally {
    await mock.close();
  }
}
