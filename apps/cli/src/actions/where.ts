/** `where`: every path that a command reads or writes. */
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { pricesPath } from "@lgeneral-bench/harness/paths";
import { findEngine } from "@lgeneral-bench/launcher/binary";
import { serversPath } from "@lgeneral-bench/models/paths";
import { agentLogFolder, stateFolder } from "@lgeneral-bench/runner/internal/paths";
import { folderPaths } from "@lgeneral-bench/runner/paths";
import { dataFolders } from "@lgeneral-bench/scenarios/data-folders";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";

function enginePath(): string | null {
  try {
    return findEngine();
  } catch {
    return null;
  }
}

/** From the built command: a package carries the manual, and a checkout has it at its root. */
function manualPath(): string {
  const from = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  const shipped = from("../manual/docs/README.md");
  return existsSync(shipped) ? shipped : from("../../../docs/README.md");
}

export async function where(flags: CommonOptions & { data?: string }): Promise<void> {
  const { toolModes: tool_modes, ...folder } = folderPaths(flags.dir);
  const paths = {
    ...folder,
    tool_modes,
    servers: serversPath(),
    prices: pricesPath(),
    state: stateFolder(),
    agent_logs: agentLogFolder(),
    engine: enginePath(),
    data: dataFolders(flags),
    manual: manualPath(),
  };
  const lines = Object.entries(paths).flatMap(([name, value]) =>
    [value]
      .flat()
      .map(
        (path) =>
          `${name.padEnd(12)} ${path ?? "(not built)"}${path && !existsSync(path) ? "  (not there)" : ""}`,
      ),
  );
  print(flags, paths, () => lines.join("\n"));
}
