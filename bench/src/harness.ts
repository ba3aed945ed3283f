/**
 * The harness's own cost, against Inspect AI running the same tool loop on the same instant mock.
 *
 * Ours is the whole `run` command: pi, the text, the engines, the transcript and the results.
 * Inspect's tools only hand back the texts of those games. Time is the processor time for
 * a long run less that for a short one, so neither start-up counts. Memory is its peak resident size.
 */
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { GAME_FILES, parseTranscript, TOOLS } from "@lgeneral-bench/harness";
import { type MockProcess, spawnMock } from "@lgeneral-bench/models/mock";
import { execa } from "execa";
import type { Benchmark, Figure } from "./support/figure.js";
import { CLI, inScratch } from "./support/measure.js";
import { pythonWith } from "./support/python.js";

const INSPECT_VERSION = "0.3.299";
const PEER = `Inspect AI ${INSPECT_VERSION}`;
const TASK = fileURLToPath(new URL("../peers/inspect_task.py", import.meta.url));
/** Each seed is two games of L1. */
const SEEDS = { short: 1, long: 65 };

/** The engines are still running as the command exits. Linux lists them as its children. */
const REPORT_USAGE = `import { readFileSync } from "node:fs";
process.on("exit", () => {
  const read = (path) => readFileSync("/proc/" + path, "utf8");
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const used = { seconds: (userCPUTime + systemCPUTime) / 1e6, kilobytes: maxRSS };
  for (const pid of read("self/task/" + process.pid + "/children").match(/\\d+/g) ?? []) {
    const [user, system] = read(pid + "/stat").split(" ").slice(13, 15).map(Number);
    used.seconds += (user + system) / 100;
    used.kilobytes += Number(/VmHWM:\\s*(\\d+)/.exec(read(pid + "/status"))?.[1] ?? 0);
  }
  console.error("\\n" + JSON.stringify(used));
});`;

interface Cost {
  seconds: number;
  kilobytes: number;
  calls: number;
}

interface Game {
  prompt: string;
  turns: { opening: string; answers: string[] }[];
}

/** The program reports its own use as the last line of stderr. */
async function measure(
  mock: MockProcess,
  folder: string,
  program: string,
  args: string[],
): Promise<Cost> {
  const before = await mock.stats();
  const { stderr } = await execa(program, args, { env: { LGENERAL_BENCH_CONFIG: folder } });
  const used = JSON.parse(stderr.split("\n").at(-1) ?? "") as Omit<Cost, "calls">;
  return { ...used, calls: (await mock.stats()).count - before.count };
}

async function readGames(dir: string): Promise<Game[]> {
  const paths = (await readdir(dir, { recursive: true })).filter((path) =>
    path.endsWith(GAME_FILES.transcript),
  );
  const texts = await Promise.all(paths.map((path) => readFile(join(dir, path), "utf8")));
  return texts.map((text) => {
    const game: Game = { prompt: "", turns: [] };
    for (const entry of parseTranscript(text).entries) {
      if (entry.type === "system") game.prompt = entry.text;
      if (entry.type === "message") game.turns.push({ opening: entry.text, answers: [] });
      if (entry.type === "result") game.turns.at(-1)?.answers.push(entry.text);
    }
    return game;
  });
}

/** Plays the same games both ways. */
function playBoth(
  mock: MockProcess,
  python: string,
  seeds: number,
  parallel: number,
): Promise<{ ours: Cost; peer: Cost }> {
  return inScratch(async (folder) => {
    const [dir, job] = [join(folder, "results"), join(folder, "job.json")];
    const ours = await measure(mock, folder, process.execPath, [
      ...["--import", `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`, CLI, "run"],
      ...["--base-url", mock.url, "--model", "local/mock", "--track", "L1", "--dir", dir],
      ...["--n-arena", `${seeds}`, "--parallel", `${parallel}`],
    ]);
    const games = await readGames(dir);
    await writeFile(
      job,
      JSON.stringify({ url: mock.url, tools: TOOLS, games, parallel, logs: join(folder, "logs") }),
    );
    return { ours, peer: await measure(mock, folder, python, [TASK, job]) };
  });
}

function msPerCall(short: Cost, long: Cost): number {
  return ((long.seconds - short.seconds) * 1000) / (long.calls - short.calls);
}

function againstPeer(name: string, unit: string, value: number, peer: number): Figure {
  return {
    name,
    unit,
    value,
    atMost: unit === "ms" ? peer / 3 : peer,
    peer: { name: PEER, value: peer },
  };
}

const benchmark: Benchmark = async () => {
  const python = await pythonWith(`inspect-${INSPECT_VERSION}`, [
    `inspect-ai==${INSPECT_VERSION}`,
    "openai",
  ]);
  const mock = await spawnMock();
  try {
    // The first run compiles Python's bytecode and fills the file cache.
    await playBoth(mock, python, SEEDS.short, 1);
    const short = await playBoth(mock, python, SEEDS.short, 1);
    const figures: Figure[] = [];
    for (const parallel of [1, 64]) {
      const { ours, peer } = await playBoth(mock, python, SEEDS.long, parallel);
      figures.push(
        againstPeer(
          `Processor time a model call, ${parallel} at once`,
          "ms",
          msPerCall(short.ours, ours),
          msPerCall(short.peer, peer),
        ),
        againstPeer(
          `Peak memory, ${parallel} at once`,
          "MB",
          ours.kilobytes / 1024,
          peer.kilobytes / 1024,
        ),
      );
    }
    return figures;
  } finally {
    await mock.close();
  }
};

export default benchmark;
