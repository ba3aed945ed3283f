import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createClient } from "@lgeneral-bench/client";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../packages/runner/test/support.js";

const MAIN = fileURLToPath(new URL("../src/main.ts", import.meta.url));

function cli(...args) {
  const node = ["--conditions=@lgeneral-bench/source", "--import=tsx", MAIN];
  return execa("node", [...node, ...args], { reject: false });
}

test("serve prints one line, and keeps the result at /healthz", async () => {
  const serving = cli("serve", "Benchmark", "--control", "cpu", "--control", "remote", "--json");
  onTestFinished(() => void serving.kill());
  const line = String(await once(serving.stdout, "data"));
  const { url, tokens } = JSON.parse(line);
  expect(Object.keys(tokens)).toEqual(["allies", "spectator"]);
  const { data } = await createClient({ url, token: tokens.allies }).act(
    Array(30).fill({ type: "end_turn" }),
  );
  expect(data.phase).toBe("over");
  expect((await createClient({ url }).health()).result).toEqual(data.result);
  serving.kill();
  expect((await serving).stdout).toBe(line.trimEnd());
});

test("sim counts the outcomes, or prints every game", async () => {
  const [table, json] = await Promise.all([
    cli("sim", "Benchmark", "--games", "20"),
    cli(
      "sim",
      "Benchmark",
      "--control",
      "random",
      "--control",
      "cpu",
      "--games",
      "3",
      "--seed",
      "5",
      "--json",
    ),
  ]);
  const counts = table.stdout.split("\n").map((row) => Number.parseInt(row, 10));
  expect(counts.pop()).toBe(20);
  expect(counts.reduce((sum, count) => sum + count)).toBe(20);
  expect(JSON.parse(json.stdout)).toMatchObject({
    games: 3,
    cpu_seconds: expect.any(Number),
    results: [{ seed: 5 }, { seed: 6 }, { seed: 7 }],
  });
});

test("an unknown control is wrong usage, and the valid ones are named", async () => {
  const { exitCode, stderr } = await cli(
    "sim",
    "Benchmark",
    "--control",
    "cpu",
    "--control",
    "cpuu",
  );
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/"cpuu".*cpu, random/);
});

test("play takes a generated arena, as every other command does", async () => {
  const dir = scratch();
  const playing = cli("play", "--scenario", "fresh/L1/3", "--json", "--dir", dir);
  const line = await Promise.race([once(playing.stdout, "data"), playing.then((p) => p.stderr)]);
  try {
    const reply = await fetch(new URL("/api/play/scenario", JSON.parse(String(line)).url));
    expect(await reply.json()).toMatchObject({ name: "fresh/L1" });
  } finally {
    playing.kill();
    await playing;
  }
}, 60_000);
