/** What some tests need beyond the repository. */
import { listScenarios } from "@lgeneral-bench/scenarios/node";
import type { TestContext } from "vitest";

export const kukgen = (await listScenarios()).scenarios
  .map(({ name }) => name)
  .filter((name) => name.startsWith("kukgen/"));

export function needKukgen({ skip }: TestContext): void {
  skip(kukgen.length === 0, "Install lgeneral-data.");
}
