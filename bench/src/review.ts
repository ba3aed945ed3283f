/** Whether a review's errors are honest, and how often it finds a turn that was thrown away. */
import { join } from "node:path";
import type { JudgedReview } from "@lgeneral-bench/client";
import { playBuiltIn, reviewRecord } from "@lgeneral-bench/launcher";
import { bundledScenario, generateBattle, type Scenario } from "@lgeneral-bench/scenarios";
import { ARENA_POINTS, type PointsTable } from "@lgeneral-bench/scorer";
import { pointsTableOf } from "@lgeneral-bench/scorer/internal";
import type { Figure } from "./support/figure.js";
import { inScratch, medianMs } from "./support/measure.js";
import { mean } from "./support/numbers.js";

const SEEDS = Array.from({ length: 12 }, (_, at) => 9001 + at);

/** Of one side of each battle, against `master`. */
function reviewsOf(player: string): Promise<JudgedReview[]> {
  return inScratch(async (folder) => {
    const reviews: JudgedReview[] = [];
    for (const seed of SEEDS) {
      const record = join(folder, `${seed}.jsonl`);
      const side = seed % 4 < 2 ? "axis" : "allies";
      const controls = side === "axis" ? [player, "master"] : ["master", player];
      await playBuiltIn({ scenario: generateBattle({ seed }), controls, seed, record });
      const review = await reviewRecord({ record, side, points: ARENA_POINTS });
      if (!("own" in review)) throw new Error(`Battle ${seed} cannot be judged.`);
      reviews.push(review);
    }
    return reviews;
  });
}

function timeFigure(name: string, scenario: Scenario, points: PointsTable | null): Promise<Figure> {
  return inScratch(async (folder) => {
    const record = join(folder, "record.jsonl");
    await playBuiltIn({ scenario, controls: ["cpu", "cpu"], seed: 1, record });
    const value = await medianMs(1, () => reviewRecord({ record, side: "axis", points }));
    return { name: `Review of a game of ${name}`, value, unit: "ms" };
  });
}

export default async function benchmark(): Promise<Figure[]> {
  // What master's own turn adds is 0 by definition, so all that is measured of it is error.
  const turns = (await reviewsOf("master")).flatMap((review) => review.turns);
  const ofCpu = await reviewsOf("cpu");
  const percent = (cases: boolean[]): number => 100 * mean(cases.map(Number));
  return [
    {
      name: `Turns of master beyond their error, of ${turns.length}`,
      value: percent(turns.map(({ own, error }) => Math.abs(own) > error)),
      unit: "%",
      atMost: 5,
    },
    {
      name: "Games of cpu in which a turn is named",
      value: percent(ofCpu.map(({ moments }) => moments.length > 0)),
      unit: "%",
    },
    await timeFigure("Benchmark3", bundledScenario("Benchmark3"), ARENA_POINTS),
    await timeFigure("Poland", bundledScenario("Poland"), pointsTableOf("Poland")),
  ];
}
