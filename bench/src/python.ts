/** Games from Python, beside an OpenEnv server whose environment does nothing. */
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import type { Figure } from "./support/figure.js";
import { inScratch, medianMs } from "./support/measure.js";
import { pythonWith } from "./support/python.js";
import { playRandomFolder } from "./support/runs.js";

const OPENENV_VERSION = "0.10.0";
const pathOf = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Times are for one step, episode or reset. Memory is resident, in Python, Node and the engines. */
type Cost = Record<"wallMs" | "pythonMs" | "childrenMs" | "megabytes" | "grown", number>;

/** From Python's start until it has a folder's games and orders as frames. */
function loadSeconds(python: string, games: number): Promise<number> {
  return inScratch(async (cwd) => {
    await playRandomFolder(cwd, "results", games);
    const program =
      "import lgeneral_bench; folder = lgeneral_bench.load(); folder.games, folder.orders";
    return (await medianMs(3, () => execa(python, ["-c", program], { cwd }))) / 1000;
  });
}

export default async function benchmark(): Promise<Figure[]> {
  const packages = ["--editable", pathOf("../.."), "psutil", `openenv==${OPENENV_VERSION}`];
  const python = await pythonWith(`openenv-${OPENENV_VERSION}`, packages);
  const measure = async (work: string): Promise<Cost> =>
    JSON.parse((await execa(python, [pathOf("../programs/gymnasium_loop.py"), work])).stdout);
  const peer = Number((await execa(python, [pathOf("../peers/openenv_empty.py")])).stdout);
  const step = await measure("steps");
  const episode = await measure("episodes");
  const reset = await measure("resets");
  const { megabytes, grown } = await measure("crowd");
  const [few, many] = [await loadSeconds(python, 70), await loadSeconds(python, 700)];
  return [
    {
      name: "text steps, `make_vec`, 256 games of L1",
      value: 1000 / step.wallMs,
      unit: "/s",
      atLeast: 2 * peer,
      peer: { name: `OpenEnv ${OPENENV_VERSION}, doing nothing`, value: peer },
    },
    { name: "a step: processor time in Python", value: step.pythonMs, unit: "ms" },
    { name: "a step: processor time in Node and the engines", value: step.childrenMs, unit: "ms" },
    {
      name: "idle episodes, one `make`",
      value: 60_000 / episode.wallMs,
      unit: "/min",
      atLeast: 10_000,
    },
    { name: "`reset`", value: reset.wallMs, unit: "ms", atMost: 1 },
    { name: "1,000 live games, in all processes", value: megabytes, unit: "MB", atMost: 500 },
    { name: "their growth over a million steps", value: grown, unit: "MB", atMost: 25 },
    { name: "`load`: the games and orders of 70 games", value: few, unit: "s" },
    { name: "`load`: time for ten times as many", value: many / few, unit: "x", atMost: 11 },
  ];
}
