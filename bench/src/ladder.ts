/** The full ladder with the dummy over HTTP, the same command again, and `verify`. */
import type { Figure } from "./support/figure.js";
import { inScratch, median, medianMs } from "./support/measure.js";
import { cli, succeed } from "./support/runs.js";

const RUN = ["run", "--model", "dummy/dummy", "--full", "--json"];

async function timeRun(folder: string, games: number): Promise<number> {
  return medianMs(1, async () => {
    const { played } = JSON.parse(await succeed(cli(folder, RUN))).runs[0];
    if (played !== games) throw new Error(`The run played ${played} games, not ${games}.`);
  });
}

export default async function ladder(): Promise<Figure[]> {
  const rounds: { first: number; again: number; verify: number }[] = [];
  for (let round = 0; round < 5; round++) {
    await inScratch(async (folder) => {
      const [first, again] = [await timeRun(folder, 70), await timeRun(folder, 0)];
      rounds.push({
        first,
        again,
        verify: await medianMs(1, () => succeed(cli(folder, ["verify"]))),
      });
    });
  }
  const seconds = (part: keyof (typeof rounds)[number]): number =>
    median(rounds.map((round) => round[part])) / 1000;
  return [
    {
      name: "run --model dummy/dummy --full, 70 games",
      value: seconds("first"),
      unit: "s",
      atMost: 5,
    },
    { name: "the same again, which plays none", value: seconds("again"), unit: "s" },
    { name: "verify, 70 games", value: seconds("verify"), unit: "s", atMost: 1 },
  ];
}
