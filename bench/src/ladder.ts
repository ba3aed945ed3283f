/** The full ladder with the dummy, the same command again, and `verify`; then ten times as much. */
import type { Figure } from "./support/figure.js";
import { inScratch, median, medianMs } from "./support/measure.js";
import { cli, succeed } from "./support/runs.js";

const RUN = ["run", "--model", "dummy/dummy", "--json"];

type Seconds = Record<"first" | "again" | "verify", number>;

function timeLadder(seeds: readonly (string | number)[], games: number): Promise<Seconds> {
  return inScratch(async (folder) => {
    const time = async (work: () => unknown): Promise<number> => (await medianMs(1, work)) / 1000;
    const run = async (owed: number): Promise<void> => {
      const { played } = JSON.parse(await succeed(cli(folder, [...RUN, ...seeds]))).runs[0];
      if (played !== owed) throw new Error(`The run played ${played} games, not ${owed}.`);
    };
    return {
      first: await time(() => run(games)),
      again: await time(() => run(0)),
      verify: await time(() => succeed(cli(folder, ["verify"]))),
    };
  });
}

/** A player that fights leaves more orders to check, and more luck to work out. */
function verifyFoughtSeconds(): Promise<number> {
  return inScratch(async (folder) => {
    await succeed(cli(folder, ["run", "--model", "bot/cpu", "--full"]));
    return (await medianMs(5, () => succeed(cli(folder, ["verify"])))) / 1000;
  });
}

export default async function ladder(): Promise<Figure[]> {
  const rounds: Seconds[] = [];
  for (let round = 0; round < 5; round++) rounds.push(await timeLadder(["--full"], 70));
  const usual = (part: keyof Seconds): number => median(rounds.map((round) => round[part]));
  const large = await timeLadder(["--n-arena", 100, "--n-poland", 50], 700);
  const startMs = (command: string): Promise<number> =>
    inScratch((folder) => medianMs(11, () => succeed(cli(folder, [command]))));
  const unit = "s";
  return [
    { name: "run --model dummy/dummy --full, 70 games", value: usual("first"), unit, atMost: 0.7 },
    { name: "the same again, which plays none", value: usual("again"), unit },
    { name: "verify, 70 games", value: usual("verify"), unit, atMost: 1 },
    { name: "verify, 70 games of bot/cpu", value: await verifyFoughtSeconds(), unit, atMost: 1 },
    { name: "run, 700 games", value: large.first, unit, atMost: 11 * usual("first") },
    { name: "the same again, which plays none of 700", value: large.again, unit },
    { name: "verify, 700 games", value: large.verify, unit, atMost: 11 * usual("verify") },
    { name: "where", value: await startMs("where"), unit: "ms", atMost: 100 },
    { name: "--help", value: await startMs("--help"), unit: "ms", atMost: 100 },
  ];
}
