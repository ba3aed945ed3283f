/** The commands `serve`, `sim` and `data`, from the start of their process. */
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dataFolders, loadScenario } from "@lgeneral-bench/scenarios/node";
import { execa } from "execa";
import type { Benchmark, Figure } from "./support/figure.js";
import { CLI, inScratch, median, medianMs } from "./support/measure.js";
import { tiled } from "./support/tiling.js";

const RUNS = 5;

async function whole(line: string, args = line.split(" ")): Promise<Figure> {
  const run = (): Promise<unknown> => execa("node", [CLI, ...args], { stdout: "ignore" });
  return { name: line, value: await medianMs(RUNS, run), unit: "ms" };
}

async function serving(scenario: string): Promise<Figure> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    const server = execa("node", [CLI, "serve", scenario, "--json"], { reject: false });
    const failure = await Promise.race([server, once(server.stdout, "data").then(() => null)]);
    if (failure) throw new Error(`serve ended: ${failure.stderr}`);
    times.push(performance.now() - began);
    server.kill();
    await server;
  }
  return { name: `serve ${scenario}, until it listens`, value: median(times), unit: "ms" };
}

const commands: Benchmark = () =>
  inScratch(async (folder) => {
    const large = join(folder, "large.json");
    await writeFile(large, JSON.stringify(tiled(await loadScenario("kukgen/Gorlice"), 10)));
    const importing = [
      "data",
      "import",
      dataFolders().at(-1) ?? "",
      "--data",
      join(folder, "data"),
    ];
    return [
      await serving("Benchmark"),
      await serving("kukgen/Gorlice"),
      await whole("sim Benchmark"),
      await whole("sim Benchmark --games 10000 --json"),
      await whole("sim kukgen/Gorlice"),
      await whole("sim of kukgen/Gorlice 10 times over, as JSON", ["sim", large]),
      await whole("sim fresh/L3/7"),
      await whole("data show kukgen/Gorlice"),
      await whole("data list"),
      await whole("data import of the kukgen folder", importing),
    ];
  });

export default commands;
