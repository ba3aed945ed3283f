/** Measures how often our `cpu` player gives the same order as the original's, and why it does not. */
import { formatDifference, listTraces, readTrace, runReplayer } from "./trace.js";

const REQUIRED_AGREEMENT = 0.95;

/** By the names that cause.c gives them. */
const CAUSES: Record<string, string> = {
  refused_move: "the original ordered a move that was refused, and so did nothing",
  hidden_garrison: "it knew whether an unseen flag was occupied",
  hidden_supporter: "its estimate counted a supporter that it could not see",
  random_supporter: "its estimate picked one of several supporters at random",
  distant_landing: "it landed on a hex that is not next to the ship",
  harbour_deployment: "it deployed on a harbour, which under human rules embarks the unit",
  skipped_bombardment: "it passed over a gun that had a target",
  class_not_for_sale: "it bought from a class that is not for sale",
  unexplained: "unexplained",
};

interface Agreement {
  same: number;
  differences: { line: number; cause: string; original: unknown; ours: unknown }[];
}

function formatShare(same: number, different: number): string {
  return `${same} of ${same + different} orders the same (${((100 * same) / (same + different)).toFixed(1)}%)`;
}

/** Whether the agreement over the folder's games by the original's CPU is as high as required. */
export async function checkCpu(folder: string, verbose: boolean): Promise<boolean> {
  const causes: string[] = [];
  let same = 0;
  for (const file of listTraces(folder)) {
    const trace = readTrace(folder, file);
    if (trace.kind !== "cpu") continue;
    const report = await runReplayer<Agreement>(trace, "cpu");
    if ("difference" in report) {
      console.log(formatDifference(trace, report.difference));
      return false;
    }
    console.log(`${trace.name}: ${formatShare(report.same, report.differences.length)}`);
    same += report.same;
    for (const difference of report.differences) {
      causes.push(difference.cause);
      if (verbose) console.log(`  ${JSON.stringify(difference)}`);
    }
  }
  console.log(
    same + causes.length > 0
      ? `In all: ${formatShare(same, causes.length)}`
      : "No trace has a side played by the CPU",
  );
  for (const [cause, text] of Object.entries(CAUSES)) {
    const count = causes.filter((each) => each === cause).length;
    if (count > 0 || cause === "unexplained") console.log(`${String(count).padStart(5)} ${text}`);
  }
  return same / (same + causes.length) >= REQUIRED_AGREEMENT;
}
