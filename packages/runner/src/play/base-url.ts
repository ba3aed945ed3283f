/** `--base-url` serves only the models named `local/ID`. */
import { usageError } from "@lgeneral-bench/core";
import { LOCAL_SERVER } from "@lgeneral-bench/models/internal";

/** With no such model the address would be ignored, and a hosted model of that name paid for instead. */
export function requireLocalModel(names: readonly string[]): void {
  if (names.some((name) => name.trim().startsWith(`${LOCAL_SERVER}/`))) return;
  throw usageError(
    "conflicting_flags",
    `--base-url is the address of the server "${LOCAL_SERVER}". Name its model as --model ${LOCAL_SERVER}/ID.`,
  );
}
