/** Whether a profile names a weakness that was planted, and how quickly it is made. Seeded. */
import { runSuite, suiteFromFlags } from "@lgeneral-bench/runner";
import { execa } from "execa";
import type { Figure } from "./support/figure.js";
import { CLI, inScratch, medianMs } from "./support/measure.js";
import { mean } from "./support/numbers.js";
import { profilePlayer, STYLES, WEAKNESSES, type Weakness } from "./support/planted.js";

/** Each gives 14 games that share no seed with another's, or with those that the checks were tuned on. */
const FIRST_SEEDS = { planted: [121], sound: [121, 131, 141, 151] };
const TARGET = { unit: "%", atLeast: 90 };

/** The percentage of profiles, over all styles, that name what they should. */
async function namedRightly(weakness: Weakness | null): Promise<number> {
  const hits: number[] = [];
  for (const style of Object.values(STYLES))
    for (const seed of weakness ? FIRST_SEEDS.planted : FIRST_SEEDS.sound) {
      const { weaknesses } = await profilePlayer(style, weakness, seed);
      hits.push(weaknesses[0] === (weakness ? WEAKNESSES[weakness] : undefined) ? 100 : 0);
    }
  return mean(hits);
}

function secondsFor70Games(): Promise<number> {
  return inScratch(async (dir) => {
    await runSuite({
      dir,
      suite: suiteFromFlags({ model: ["bot/master"], full: true }),
      servers: [],
    });
    return (await medianMs(3, () => execa(process.execPath, [CLI, "skills", "--dir", dir]))) / 1000;
  });
}

export default async function skills(): Promise<Figure[]> {
  const speed = {
    name: "`skills` on 70 games",
    value: await secondsFor70Games(),
    unit: "s",
    atMost: 5,
  };
  const planted: Figure[] = [];
  for (const weakness of Object.keys(WEAKNESSES) as Weakness[])
    planted.push({
      name: `named first: ${weakness}`,
      value: await namedRightly(weakness),
      unit: "%",
    });
  return [
    speed,
    { name: "a sound player has no weakness named", value: await namedRightly(null), ...TARGET },
    {
      name: "the planted weakness is named first",
      value: mean(planted.map(({ value }) => value)),
      ...TARGET,
    },
    ...planted,
  ];
}
