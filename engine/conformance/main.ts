/** `npm run conformance -- [DIR]`: replays every trace in a folder, and exits 1 on any difference. */
import { existsSync } from "node:fs";
import {
  buildReplayer,
  formatDifference,
  listTraces,
  readTrace,
  runReplayer,
  traceFolder,
} from "./trace.js";

const COUNTED = ["actions", "draws", "states", "queries"] as const;
type Totals = Record<(typeof COUNTED)[number], number>;

const totals: Totals = { actions: 0, draws: 0, states: 0, queries: 0 };
const traces = { matched: 0, failed: 0, cpu: 0, undo: 0 };

async function check(folder: string, file: string): Promise<keyof typeof traces> {
  const trace = readTrace(folder, file);
  if (trace.kind !== "human") return trace.kind;
  const report = await runReplayer<{ totals: Totals }>(trace);
  if ("difference" in report) {
    console.log(formatDifference(trace, report.difference));
    return "failed";
  }
  for (const key of COUNTED) totals[key] += report.totals[key];
  return "matched";
}

const folder = traceFolder(process.argv[2]);
if (!existsSync(folder)) {
  console.error(
    `There is no folder ${folder}. Name one with traces, such as engine/conformance/fixtures.`,
  );
  process.exit(2);
}
await buildReplayer();
for (const file of listTraces(folder)) {
  const outcome = await check(folder, file).catch((error: Error) => {
    console.log(`${file}: ${error.message}`);
    return "failed" as const;
  });
  traces[outcome]++;
}
const { matched, failed, cpu, undo } = traces;
console.log(
  `${matched} traces match, ${failed} differ, ${cpu + undo} skipped (${cpu} by the original's CPU, ${undo} with undo)`,
);
console.log(`Compared ${COUNTED.map((key) => `${totals[key]} ${key}`).join(", ")}`);
process.exitCode = failed > 0 || matched === 0 ? 1 : 0;
