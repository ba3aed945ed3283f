/** Replays every trace of a folder through the rules, and prints each first difference and the totals. */
import { formatDifference, listTraces, readTrace, runReplayer } from "./trace.js";

const COUNTED = ["actions", "draws", "states", "queries"] as const;
type Totals = Record<(typeof COUNTED)[number], number>;
type Verdict = "matched" | "failed" | "cpu" | "undo";

async function check(folder: string, file: string, totals: Totals): Promise<Verdict> {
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

/** Whether at least one trace was replayed, and none differs. */
export async function checkRules(folder: string): Promise<boolean> {
  const totals: Totals = { actions: 0, draws: 0, states: 0, queries: 0 };
  const traces: Record<Verdict, number> = { matched: 0, failed: 0, cpu: 0, undo: 0 };
  for (const file of listTraces(folder)) {
    const verdict = await check(folder, file, totals).catch((error: Error): Verdict => {
      console.log(`${file}: ${error.message}`);
      return "failed";
    });
    traces[verdict]++;
  }
  const { matched, failed, cpu, undo } = traces;
  console.log(
    `${matched} traces match, ${failed} differ, ${cpu + undo} skipped (${cpu} by the original's CPU, ${undo} with undo)`,
  );
  console.log(`Compared ${COUNTED.map((key) => `${totals[key]} ${key}`).join(", ")}`);
  return failed === 0 && matched > 0;
}
