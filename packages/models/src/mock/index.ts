/** A stand-in model server, for tests, benchmarks and dry runs. It needs no key and no network. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { MockOptions } from "./server.js";

export { type Mock, type MockOptions, scriptedCall, startMock } from "./server.js";

export interface MockProcess {
  url: string;
  pid: number;
  stats(): Promise<{ count: number; peak: number }>;
  close(): Promise<void>;
}

/** Starts the scripted mock as its own process, so that its work is not measured with the caller's. */
export async function spawnMock(
  options: Pick<MockOptions, "port" | "delayMs" | "models" | "key"> = {},
): Promise<MockProcess> {
  const program = `
    const { startMock } = await import(process.argv[1]);
    const mock = await startMock({ ...JSON.parse(process.argv[2]), keepRequests: false });
    console.log(mock.url);
    process.stdin.on("close", () => process.exit()).resume();`;
  const child = spawn(
    process.execPath,
    [
      ...loaderFlags(),
      "--input-type=module",
      "-e",
      program,
      import.meta.url,
      JSON.stringify(options),
    ],
    { stdio: ["pipe", "pipe", "inherit"] },
  );
  const exited = once(child, "exit");
  const started = await Promise.race([once(child.stdout, "data"), exited.then(() => undefined)]);
  if (!started || !child.pid) throw new Error("The mock server did not start.");
  const url = String(started[0]).trim();
  const headers = { authorization: `Bearer ${options.key}` };
  return {
    url,
    pid: child.pid,
    stats: async () => (await fetch(new URL("/stats", url), { headers })).json(),
    async close() {
      child.stdin.end();
      await exited;
    },
  };
}

/** In a checkout this module is TypeScript. */
function loaderFlags(): string[] {
  if (!import.meta.url.endsWith(".ts")) return [];
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  return ["--conditions=@lgeneral-bench/source", "--import", tsx];
}
