/** The engine over HTTP: starting, reading the state, giving orders, and replaying records. */
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { applyUpdate, legalActions } from "@lgeneral-bench/client";
import { type Engine, launchEngine, playBuiltIn, replayRecords } from "@lgeneral-bench/launcher";
import { BUNDLED_SCENARIOS, bundledScenario, type Scenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import type { Benchmark, Figure } from "./support/figure.js";
import { inScratch, median, medianMs } from "./support/measure.js";
import {
  hasOriginal,
  ORIGINAL_NAME,
  type OriginalRun,
  peakMb,
  runOriginal,
} from "./support/original.js";
import { tiled } from "./support/tiling.js";

const CONTROLS = ["remote", "cpu"];
const END_TURN = '{"type":"end_turn"}';
const OTHER_CALLS = ["GET /healthz", "GET /scenario", "GET /openapi.json", "GET /state?since=0"];
const FULL_TABLE_GAMES = 70;

function firstSide(scenario: Scenario): string {
  return scenario.sides[0]?.id ?? "";
}

async function start(): Promise<Figure[]> {
  const scenario = await loadScenario("kukgen/Ancona");
  const times: number[] = [];
  let peak = 0;
  for (let run = 0; run < 31; run++) {
    const began = performance.now();
    const engine = await launchEngine({ scenario, controls: CONTROLS });
    await engine.client(firstSide(scenario)).state();
    times.push(performance.now() - began);
    if (run === 0 && process.platform === "linux") {
      await passToEnd(engine, scenario);
      peak = peakMb(engine.pid);
    }
    await engine.stop();
  }
  const original = hasOriginal() ? await runOriginal(0) : undefined;
  const peer = (key: keyof OriginalRun): Figure["peer"] =>
    original && { name: ORIGINAL_NAME, value: original[key] };
  const launch = { name: "launch to first state, kukgen/Ancona", unit: "ms", atMost: 15 };
  const memory = { name: "peak memory of a served game, kukgen/Ancona", unit: "MB", atMost: 8 };
  return [
    { ...launch, value: median(times), peer: peer("startMs") },
    ...(peak ? [{ ...memory, value: peak, peer: peer("peakMb") }] : []),
  ];
}

async function passToEnd(engine: Engine, scenario: Scenario): Promise<void> {
  const client = engine.client(firstSide(scenario));
  while (!(await client.state()).result) await client.act({ type: "end_turn" });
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

/** Collects times by name, and gives the median of each. */
class Times {
  private readonly lists = new Map<string, number[]>();

  add(name: string, ms: number): void {
    this.lists.set(name, [...(this.lists.get(name) ?? []), ms]);
  }

  async of<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const began = performance.now();
    const value = await work();
    this.add(name, performance.now() - began);
    return value;
  }

  figures({ name: scenario }: Scenario): Figure[] {
    return [...this.lists].map(([name, list]) => ({
      name: `${name}, ${scenario}`,
      value: median(list),
      unit: "ms",
    }));
  }
}

/** The engine keeps a state once it is made, so each of these is the first of a new turn. */
async function freshState(scenario: Scenario, atMost?: number): Promise<Figure> {
  const times: number[] = [];
  while (times.length < 50) {
    const engine = await launchEngine({ scenario, controls: ["remote", "remote"] });
    const callers = await Promise.all(scenario.sides.map(({ id }) => bareCaller(engine, id)));
    for (let turn = 0; turn < scenario.turns; turn++) {
      for (const call of callers) {
        times.push(await call("GET /state"));
        await call("POST /action", END_TURN);
      }
    }
    await engine.stop();
  }
  return { name: `GET /state, ${scenario.name}`, value: median(times), unit: "ms", atMost };
}

/** Plays moves and attacks against `cpu` with a record kept, and makes every other call between. */
async function calls(scenario: Scenario, orders: number, folder: string): Promise<Figure[]> {
  const times = new Times();
  for (let seed = 1, given = 0; given < orders; seed++) {
    const record = join(folder, `${scenario.name.replace("/", "-")}-${seed}.jsonl`);
    const engine = await launchEngine({ scenario, controls: CONTROLS, seed, record });
    const client = engine.client(firstSide(scenario));
    const call = await bareCaller(engine, firstSide(scenario));
    for (let state = await client.state(); !state.result && given < orders; given++) {
      const legal = await times.of("legalActions()", () => legalActions(state));
      const active = legal.filter(({ type }) => type === "move" || type === "attack");
      const order = given % 20 === 19 ? undefined : active[(given * 7919) % active.length];
      const kind = order ? "a move or attack" : "end_turn against cpu";
      times.add(
        `POST /action, ${kind}`,
        await call("POST /action", JSON.stringify(order) ?? END_TURN),
      );
      const update = await times.of("client.update()", () => client.update(state.state_version));
      await times.of("applyUpdate()", () => applyUpdate(state, update));
      state = await times.of("client.state()", () => client.state());
      if (given % 10 > 0) continue;
      for (const line of OTHER_CALLS) times.add(line, await call(line));
    }
    await engine.stop();
  }
  return times.figures(scenario);
}

/** That game answers no other call meanwhile. */
async function longestWait(scenario: Scenario): Promise<Figure> {
  const engine = await launchEngine({ scenario, controls: ["remote", "search"] });
  const call = await bareCaller(engine, firstSide(scenario));
  const times: number[] = [];
  for (let turn = 0; turn < 10; turn++) times.push(await call("POST /action", END_TURN));
  await engine.stop();
  const name = `POST /action, the slowest end_turn against search, ${scenario.name}`;
  return { name, value: Math.max(...times), unit: "ms" };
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
    await playBuiltIn({ ...game, controls: ["cpu", "cpu"], record: records[game.seed] });
  }
  const replaying = await medianMs(5, async () => {
    if (!(await replayRecords(records)).every(({ ok }) => ok)) throw new Error("A replay failed.");
  });
  return [
    { name: "70 ladder games passed, each in an engine of its own", value: passing, unit: "ms" },
    { name: "70 ladder records replayed", value: replaying, unit: "ms", atMost: 1000 },
  ];
}

const rest: Benchmark = () =>
  inScratch(async (folder) => {
    const launching = await start();
    const arena = bundledScenario("Benchmark");
    const gorlice = await loadScenario("kukgen/Gorlice");
    return [
      ...launching,
      await freshState(arena, 0.2),
      await freshState(gorlice, 3),
      await freshState(tiled(gorlice, 10)),
      ...(await calls(arena, 500, folder)),
      ...(await calls(gorlice, 400, folder)),
      await longestWait(gorlice),
      ...(await fullTable(folder)),
    ];
  });

export default rest;
