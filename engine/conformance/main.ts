/** `npm run conformance`: holds the engine to games recorded from the original. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkCpu } from "./cpu.js";
import { printOutcomes } from "./outcomes.js";
import { checkRules } from "./rules.js";
import { buildReplayer, listTraces, traceFolder } from "./trace.js";

const USAGE = `usage: npm run conformance -- [--cpu [--verbose] | --outcomes] [DIR]
  (no flag)   replays the traces in DIR through the rules, and exits 1 on any difference
  --cpu       compares the cpu player's orders with the original's; --verbose lists each difference
  --outcomes  sets CPU-against-CPU games beside those of DIR/../baseline.json
DIR is ../shared/lgeneral/traces by default; engine/conformance/fixtures holds a few traces.`;

const FLAG = { type: "boolean", default: false } as const;

async function run(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    options: { cpu: FLAG, verbose: FLAG, outcomes: FLAG },
    allowPositionals: true,
  });
  if (positionals.length > 1) throw new Error("name one folder at most");
  const folder = traceFolder(positionals[0]);
  listTraces(folder);
  if (values.outcomes) return printOutcomes(join(folder, "../baseline.json")).then(() => true);
  await buildReplayer();
  return values.cpu ? checkCpu(folder, values.verbose) : checkRules(folder);
}

try {
  process.exitCode = (await run()) ? 0 : 1;
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}\n\n${USAGE}`);
  process.exitCode = 2;
}
