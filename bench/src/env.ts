/** Games in memory, through `env`: trials, text steps, and many games at once. It needs Linux. */
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import type { Figure } from "./support/figure.js";

const PROGRAM = fileURLToPath(new URL("../programs/env.js", import.meta.url));

/** Times are for one trial or step. Memory is resident, in Node and the engines together. */
type Cost = Record<"wallMs" | "nodeMs" | "enginesMs" | "megabytes" | "grown", number>;

async function measure(work: string, count: number): Promise<Cost> {
  return JSON.parse(
    (await execa(process.execPath, ["--expose-gc", PROGRAM, work, String(count)])).stdout,
  );
}

function processorTime(name: string, { nodeMs, enginesMs }: Cost): Figure[] {
  return [
    { name: `${name}: processor time in Node`, value: nodeMs, unit: "ms" },
    { name: `${name}: processor time in the engines`, value: enginesMs, unit: "ms" },
  ];
}

export default async function env(): Promise<Figure[]> {
  const trial = await measure("trials", 20_000);
  const step = await measure("steps", 200_000);
  const { megabytes, grown } = await measure("crowd", 1_000_000);
  return [
    { name: "a trial: imagine, one order, close", value: trial.wallMs, unit: "ms", atMost: 0.3 },
    ...processorTime("a trial", trial),
    { name: "text steps, L1, 256 games", value: 1000 / step.wallMs, unit: "/s", atLeast: 15_000 },
    ...processorTime("a step", step),
    { name: "1,000 live games, engines included", value: megabytes, unit: "MB", atMost: 500 },
    { name: "their growth over a million steps", value: grown, unit: "MB", atMost: 25 },
  ];
}
