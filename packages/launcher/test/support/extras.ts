/** What some tests need beyond the repository. */
import { listScenarios } from "@lgeneral-bench/scenarios/node";
import type { TestContext } from "vitest";

export const kukgen = (await listScenarios()).scenarios
  .map(({ name }) => name)
  .filter((name) => name.startsWith("kukgen/"));

export function needKukgen({ skip }: TestContext): void {
  if (kukgen.length > 0) return;
  const remedy = "needs LGeneral's free data: apt-get install lgeneral-data";
  if (process.env.CI === "true") throw new Error(remedy);
  skip(remedy);
}
