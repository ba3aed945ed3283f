/** The engine over HTTP: starting, reading the state, giving orders, and replaying records. */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { legalActions } from "@lgeneral-bench/client";
import { type Engine, launchEngine, playGame, replayRecords } from "@lgeneral-bench/launcher";
import { BUNDLED_SCENARIOS, bundledScenario, type Scenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import type { Benchmark, Figure } from "./support/figure.js";
import { inScratch, median, medianMs } from "./support/measure.js";

const CONTROLS = ["remote", "cpu"];
const FULL_TABLE_GAMES = 70;

function firstSide(scenario: Scenario): string {
  return scenario.sides[0]?.id ?? "";
}

async function start(scenario: Scenario): Promise<Figure[]> {
  const times: number[] = [];
  let peakKb = 0;
  for (let run = 0; run < 31; run++) {
    const began = performance.now();
    const engine = await launchEngine({ scenario, controls: CONTROLS });
    await engine.client(firstSide(scenario)).state();
    times.push(performance.now() - began);
    if (run === 0 && process.platform === "linux") peakKb = await peakOfWholeGame(engine, scenario);
    await engine.stop();
  }
  const memory = { name: `peak memory of a served game, ${scenario.name}`, unit: "MB", atMost: 8 };
  return [
    {
      name: `launch to first state, ${scenario.name}`,
      value: median(times),
      unit: "ms",
      atMost: 15,
    },
    ...(peakKb ? [{ ...memory, value: peakKb / 1024 }] : []),
  ];
}

async function passToEnd(engine: Engine, scenario: Scenario): Promise<void> {
  const client = engine.client(firstSide(scenario));
  while (!(await client.state()).result) await client.act({ type: "end_turn" });
}

async function peakOfWholeGame(engine: Engine, scenario: Scenario): Promise<number> {
  await passToEnd(engine, scenario);
  const status = await readFile(`/proc/${engine.pid}/status`, "utf8");
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]);
}

/** A caller with next to no cost of its own: it writes a request, and counts the reply's bytes. */
async function bareCaller(
  { url, tokens }: Engine,
  side: string,
): Promise<(line: string, body?: string) => Promise<number>> {
  const socket = connect({ host: "127.0.0.1", port: Number(new URL(url).port), noDelay: true });
  await once(socket, "connect");
  return (line, body = "") => {
    const headers = `Authorization: Bearer ${tokens[side]}\r\nContent-Length: ${body.length}`;
    const began = performance.now();
    socket.write(`${line} HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
    return new Promise((resolve, reject) => {
      let owed: number | undefined;
      socket.on("data", (chunk) => {
        if (owed === undefined) {
          const head = chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
          if (!head.startsWith("HTTP/1.1 200")) reject(new Error(`${line} got ${chunk}`));
          owed = head.length + Number(/Content-Length: (\d+)/.exec(head)?.[1]);
        }
        owed -= chunk.length;
        if (owed > 0) return;
        socket.removeAllListeners("data");
        resolve(performance.now() - began);
      });
    });
  };
}

/** Plays moves and attacks with a record kept, and times each, and the state after it. */
async function calls(scenario: Scenario, atMost: number, folder: string): Promise<Figure[]> {
  const times = { state: [] as number[], client: [] as number[], action: [] as number[] };
  for (let seed = 1; times.action.length < 500; seed++) {
    const record = join(folder, `${scenario.name.replace("/", "-")}-${seed}.jsonl`);
    const engine = await launchEngine({ scenario, controls: CONTROLS, seed, record });
    const client = engine.client(firstSide(scenario));
    const call = await bareCaller(engine, firstSide(scenario));
    while (times.action.length < 500) {
      times.state.push(await call("GET /state"));
      const began = performance.now();
      const state = await client.state();
      times.client.push(performance.now() - began);
      if (state.result) break;
      const orders = legalActions(state).filter(({ type }) => type === "move" || type === "attack");
      const order = orders[(times.state.length * 7919) % orders.length];
      if (order) times.action.push(await call("POST /action", JSON.stringify(order)));
      else await client.act({ type: "end_turn" });
    }
    await engine.stop();
  }
  return [
    { name: `GET /state, ${scenario.name}`, value: median(times.state), unit: "ms", atMost },
    { name: `client.state(), ${scenario.name}`, value: median(times.client), unit: "ms" },
    { name: `POST /action, recorded, ${scenario.name}`, value: median(times.action), unit: "ms" },
  ];
}

async function fullTable(folder: string): Promise<Figure[]> {
  const ladder = BUNDLED_SCENARIOS.map((name) => bundledScenario(name));
  const games = Array.from({ length: FULL_TABLE_GAMES }, (_, seed) => ({
    scenario: ladder[seed % ladder.length] as Scenario,
    seed,
  }));
  const passing = await medianMs(1, async () => {
    for (const game of games) {
      const record = join(folder, `passing-${game.seed}.jsonl`);
      const engine = await launchEngine({ ...game, controls: CONTROLS, record });
      await passToEnd(engine, game.scenario);
      await engine.stop();
    }
  });
  const records = games.map(({ seed }) => join(folder, `played-${seed}.jsonl`));
  for (const game of games) {
    await playGame({ ...game, controls: ["cpu", "cpu"], record: records[game.seed] });
  }
  const replaying = await medianMs(5, async () => {
    if (!(await replayRecords(records)).every(({ ok }) => ok)) throw new Error("A replay failed.");
  });
  return [
    { name: "70 ladder games passed over HTTP, one at a time", value: passing, unit: "ms" },
    { name: "70 ladder records replayed", value: replaying, unit: "ms", atMost: 1000 },
  ];
}

const rest: Benchmark = () =>
  inScratch(async (folder) => [
    ...(await start(await loadScenario("kukgen/Ancona"))),
    ...(await calls(bundledScenario("Benchmark"), 0.2, folder)),
    ...(await calls(await loadScenario("kukgen/Gorlice"), 3, folder)),
    ...(await fullTable(folder)),
  ]);

export default rest;
