/** Agents other than pi, through the built command: an MCP client, and the script in docs/agents.md. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scriptedReply } from "@lgeneral-bench/harness";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { needPrograms } from "./support/extras.js";

const CLI = fileURLToPath(new URL("../../apps/cli/bin/lgeneral-bench.js", import.meta.url));
const ONE_SEED = ["--track", "L1", "--n-arena", "1"];

const settingsIn = (folder) => ({ LGENERAL_BENCH_CONFIG: folder });

function newFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "agents-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const rows = (model) =>
    readFileSync(join(cwd, "results/results.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((row) => row.model === model);
  return { cwd, rows };
}

async function connect(cwd: string) {
  const client = new Client({ name: "test", version: "0" });
  const args = [CLI, "mcp", "--name", "me/mcp", ...ONE_SEED];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd, env: settingsIn(cwd) }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}) =>
    (await client.callTool({ name, arguments: input })).content[0].text;
  return { client, call };
}

test("an MCP client plays scored games, and goes on where it left", async () => {
  const { cwd, rows } = newFolder();
  const first = await connect(cwd);
  await first.call("get_state");
  await first.call("end_turn", { notes: "Back soon." });
  await first.client.close();

  const { call } = await connect(cwd);
  let text = await call("get_state");
  expect(text).toMatch(/Your notes:\nBack soon\..*Turn 2 of/s);
  while (text.startsWith("You command")) {
    const messages = [{ role: "user", text }];
    while (!messages.at(-1).text.includes("Game over")) {
      const reply = scriptedReply(messages);
      messages.push(
        { role: "assistant", text: "" },
        { role: "tool", text: await call(reply.name, reply.arguments) },
      );
    }
    text = await call("get_state");
  }
  expect(text).toMatch(/^Every game is played\.\nL1 as \w+, seed 1: \w+, score /);
  const scored = { status: "finished", points: expect.any(Number), entry: { agent: "mcp" } };
  expect(rows("me/mcp")).toMatchObject([scored, scored]);
});

test("the documented curl script plays scored games", async (context) => {
  needPrograms(context, "curl", "jq");
  const { cwd, rows } = newFolder();
  const page = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
  writeFileSync(join(cwd, "attack.sh"), /```sh\n(#!.*?)```/s.exec(page)[1]);
  const agent = ["--agent", "command", "--command", "sh attack.sh", "--model", "me/attack"];
  await execa(process.execPath, [CLI, "run", ...agent, ...ONE_SEED], { cwd, env: settingsIn(cwd) });
  const scored = { status: "finished", entry: { agent: "command" }, metrics: { refused: {} } };
  expect(rows("me/attack")).toMatchObject([scored, scored]);
  expect(rows("me/attack").some(({ metrics }) => metrics.orders > metrics.turns)).toBe(true);
});

test("the example agent plays the games that it is handed", async () => {
  const { cwd, rows } = newFolder();
  const command = `node '${fileURLToPath(new URL("../../examples/agent.js", import.meta.url))}'`;
  const agent = ["--agent", "command", "--command", command, "--model", "me/example"];
  await execa(process.execPath, [CLI, "run", ...agent, ...ONE_SEED], { cwd, env: settingsIn(cwd) });
  expect(rows("me/example")).toMatchObject([{ status: "finished" }, { status: "finished" }]);
});
