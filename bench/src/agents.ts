/**
 * What other agents wait for, through the built command: each MCP tool as the SDK's client times it
 * over whole games of the scripted player, and `doctor`.
 */

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ScriptedMessage } from "@lgeneral-bench/env";
import { scriptedReply } from "@lgeneral-bench/harness";
import { spawnMock } from "@lgeneral-bench/models/mock";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import type { Benchmark, Figure } from "./support/figure.js";
import { CLI, inScratch, median, medianMs } from "./support/measure.js";

const SCENARIOS = ["Benchmark", "Poland", "kukgen/Gorlice"];
const MANY_MODELS = 20;

const settingsIn = (folder: string) => ({
  LGENERAL_BENCH_CONFIG: folder,
  PI_CODING_AGENT_DIR: folder,
});

/** Milliseconds by kind of call, over one game for each side. */
async function playByMcp(scenario: string, cwd: string): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>();
  async function timed<T>(kind: string, work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const value = await work();
    times.set(kind, [...(times.get(kind) ?? []), performance.now() - start]);
    return value;
  }
  const client = new Client({ name: "bench", version: "0" });
  async function call(name: string, input: object): Promise<string> {
    const { content } = await client.callTool({ name, arguments: { ...input } });
    return (content as { text: string }[])[0]?.text ?? "";
  }
  const args = [CLI, "mcp", "--scenario", scenario];
  const server = { command: process.execPath, args, cwd, env: settingsIn(cwd) };
  await timed("start to handshake", () => client.connect(new StdioClientTransport(server)));
  try {
    for (const opening of ["first get_state", "get_state that opens the next game"]) {
      const messages: ScriptedMessage[] = [];
      let text = await timed(opening, () => call("get_state", {}));
      for (messages.push({ role: "user", text }); !text.includes("Game over"); ) {
        const { name, arguments: input } = scriptedReply(messages);
        const at = /^(\d+),(\d+) /m.exec(text)?.slice(1).map(Number);
        await timed("get_state", () => call("get_state", {}));
        if (at) await timed("get_state of a unit", () => call("get_state", { unit: at }));
        if (at) await timed("get_state of an area", () => call("get_state", { area: at }));
        text = await timed(name, () => call(name, input));
        messages.push({ role: "assistant", text: "" }, { role: "tool", text });
      }
    }
    const last = await timed("get_state after the last game", () => call("get_state", {}));
    if (!last.startsWith("Every game is played")) throw new Error(last);
    return times;
  } finally {
    await client.close();
  }
}

async function mcpFigures(scenario: string): Promise<Figure[]> {
  if (!(await loadScenario(scenario).catch(() => undefined))) {
    console.error(`agents: install lgeneral-data to time ${scenario} too.`);
    return [];
  }
  const times = await inScratch((folder) => playByMcp(scenario, folder));
  return [...times].map(([kind, values]) => ({
    name: `MCP, ${scenario}, ${kind}`,
    value: median(values),
    unit: "ms",
  }));
}

async function doctorFigures(folder: string): Promise<Figure[]> {
  const ids = Array.from({ length: MANY_MODELS }, (_, index) => `m${index}`);
  const mock = await spawnMock({ models: ids });
  async function time(name: string, ...args: string[]): Promise<Figure> {
    const doctor = () =>
      execa(process.execPath, [CLI, "doctor", ...args], { cwd: folder, env: settingsIn(folder) });
    return { name, value: await medianMs(5, doctor), unit: "ms" };
  }
  try {
    const figures = [
      await time("doctor"),
      await time("doctor, one model", "--base-url", mock.url, "--model", "local/m0"),
    ];
    const servers = [
      { name: "box", kind: "openai", base_url: mock.url, models: ids.map((id) => ({ id })) },
    ];
    await writeFile(join(folder, "servers.json"), JSON.stringify({ servers }));
    return [...figures, await time(`doctor, ${MANY_MODELS} models`)];
  } finally {
    await mock.close();
  }
}

const benchmark: Benchmark = async () => {
  const figures: Figure[] = [];
  for (const scenario of SCENARIOS) figures.push(...(await mcpFigures(scenario)));
  return [...figures, ...(await inScratch(doctorFigures))];
};

export default benchmark;
