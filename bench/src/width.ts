/** What is made from played games, and looking ahead, at the usual size and at ten times it. */
import { join } from "node:path";
import { type Client, createClient } from "@lgeneral-bench/client";
import { openGames } from "@lgeneral-bench/env";
import { launchEngine } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import type { Figure } from "./support/figure.js";
import { writeMadeUpFolder } from "./support/folders.js";
import { inScratch, medianMs } from "./support/measure.js";
import { cli, playRandomFolder, succeed } from "./support/runs.js";

const GROWTH = { unit: "x", atMost: 11 };
const ROLLOUT = { games: 100 };

/** The seconds that `time` gives for a size, and how many times as long ten times that size takes. */
async function grown(
  name: string,
  size: number,
  time: (size: number) => Promise<number>,
): Promise<Figure[]> {
  const [small, large] = [await time(size), await time(10 * size)];
  return [
    { name: `${name}, ${size.toLocaleString("en")}`, value: small / 1000, unit: "s" },
    { name: `${name}: time for ten times as many`, value: large / small, ...GROWTH },
  ];
}

async function commands(home: string): Promise<Figure[]> {
  const time = (line: string): Promise<number> =>
    medianMs(1, () => succeed(cli(home, line.split(" "))));
  const figures: Figure[] = [];
  for (const games of [70, 700]) await playRandomFolder(home, `played-${games}`, games);
  for (const line of [
    "verify",
    "skills",
    "export orders --out orders.csv",
    "export chats --out chats.jsonl",
    "plan --model bot/random bot/cpu --gap 0.1",
    "submit --by bench --out sent-N",
    "submit --check sent-N",
    "board --site",
    "board --paper",
  ]) {
    const onFolder = (games: number): Promise<number> =>
      time(`${line} --dir played-N`.replaceAll("-N", `-${games}`));
    figures.push(...(await grown(`\`${line}\`, games`, 70, onFolder)));
  }
  const chats = (turns: number): Promise<number> =>
    time(`export chats --turns ${turns} --out chats.jsonl`);
  const oneMore = (games: number): Promise<number> => {
    writeMadeUpFolder(join(home, `made-up-${games}`), games);
    return time(`run --model dry-run/scripted --smoke --budget 5 --dir made-up-${games}`);
  };
  return [
    ...figures,
    ...(await grown("`export chats --turns`, new turns", 1000, chats)),
    ...(await grown("a one-game `run --budget`, games in its folder", 10_000, oneMore)),
    await exportMemory(home, "made-up-100000"),
  ];
}

async function exportMemory(home: string, dir: string): Promise<Figure> {
  const tell = "process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
  const args = ["export", "games", "--out", "games.csv", "--dir", dir];
  const kilobytes = await succeed(cli(home, args, [`--import=data:text/javascript,${tell}`]));
  const name = "`export games`, 100,000 games: peak memory";
  return { name, value: Number(kilobytes) / 1024, unit: "MB", atMost: 400 };
}

async function lookingAhead(scenario: Scenario): Promise<Figure[]> {
  const games = await openGames();
  const side = scenario.sides[0]?.id ?? "";
  const engine = await launchEngine({ scenario, controls: ["remote", "cpu"] });
  try {
    const game = await games.start({ scenario });
    const client: Client = createClient({ url: engine.url, token: engine.tokens[side] });
    const trial = await client.imagine();
    const works = {
      "`imagine` and close, in `env`": async () => (await game.imagine()).close(),
      "`imagine` and close, over REST": async () => (await client.imagine()).close(),
      "`clone` and close, in `env`": async () => (await game.clone()).close(),
      "a `rollout` of 100 real games, in `env`": () => game.rollout(ROLLOUT),
      "a `rollout` of 100 imagined games, over REST": () => trial.rollout(ROLLOUT),
    };
    const figures: Figure[] = [];
    for (const [name, work] of Object.entries(works)) {
      const value = await medianMs(name.includes("rollout") ? 3 : 300, work);
      figures.push({ name: `${name}, ${scenario.name}`, value, unit: "ms" });
    }
    return figures;
  } finally {
    await Promise.all([games.close(), engine.stop()]);
  }
}

export default async function width(): Promise<Figure[]> {
  return [
    ...(await lookingAhead(await loadScenario("Poland"))),
    ...(await lookingAhead(await loadScenario("kukgen/Gorlice"))),
    ...(await inScratch(commands)),
  ];
}
