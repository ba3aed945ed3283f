/** Engines that stop with their test, raw calls, and seeded random play. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { legalActions, type Order } from "@lgeneral-bench/client";
import { clientOver, httpTransport } from "@lgeneral-bench/client/internal";
import { onTestFinished } from "vitest";
import { type Engine, type LaunchOptions, launchEngine, sharedPool } from "../../src/index.js";
import { theatre } from "./theatre.js";

export const END_TURN = { type: "end_turn" } as const;

export async function launch(options: Partial<LaunchOptions> = {}): Promise<Engine> {
  const engine = await launchEngine({
    scenario: theatre(),
    controls: ["remote", "cpu"],
    ...options,
  });
  onTestFinished(engine.stop);
  return engine;
}

export const TRANSPORTS = ["the pipe", "HTTP"] as const;

/** A game in the shared pool, whose clients and raw requests all go one way. */
export async function hosted(transport: (typeof TRANSPORTS)[number], options = {}) {
  const game = { scenario: theatre(), controls: ["remote", "cpu"], ...options };
  const match = await sharedPool().start(game);
  onTestFinished(() => match.close());
  const { url, tokens } = await match.serve();
  const reach = (viewer) =>
    transport === "HTTP"
      ? httpTransport({ url, token: tokens[viewer] })
      : (...call) => match.request(viewer, ...call);
  async function request(viewer, method, path, body?) {
    const reply = await reach(viewer)(method, path, body && JSON.stringify(body));
    return { status: reply.status, json: JSON.parse(reply.body) };
  }
  return { match, tokens, request, client: (viewer) => clientOver(reach(viewer)) };
}

/** A path in a folder that goes when the test ends. */
export function scratchFile(name = "game é.jsonl"): string {
  const folder = mkdtempSync(join(tmpdir(), "launcher-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** A GET, or with a body a POST. A body that is an object is sent as JSON. */
export async function call(engine: Engine, viewer: string | null, path: string, body?: unknown) {
  const raw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
  const response = await fetch(engine.url + path, {
    method: body === undefined ? "GET" : "POST",
    headers: viewer ? { authorization: `Bearer ${engine.tokens[viewer] ?? viewer}` } : {},
    body: raw ? body : JSON.stringify(body),
  });
  const text = new TextDecoder("utf-8", { fatal: true }).decode(await response.arrayBuffer());
  return { status: response.status, text, json: JSON.parse(text) };
}

/** Picks from lists by the Park-Miller generator. */
export function picker(seed: number) {
  let value = 1 + (Math.imul(seed, 0x9e3779b1) >>> 2);
  return <T>(items: readonly T[]): T => {
    value = (value * 48271) % 0x7fffffff;
    return items[value % items.length];
  };
}

/** Picks a kind of order first, so that rare kinds come up. Armies mostly move and fight. */
export function pickAction(pick, actions: Order[]): Order {
  const weights = { move: 12, attack: 12, bomb: 8, debark_sea: 3, drop: 3, redeploy: 4 };
  const kinds = [...new Set(actions.map(({ type }) => type))];
  const kind = pick(kinds.flatMap((each) => Array(weights[each] ?? 1).fill(each)));
  return pick(actions.filter(({ type }) => type === kind));
}

/** Plays random orders for whichever remote side is to move, and returns them. */
export async function playRandomly(engine: Pick<Engine, "client">, seed: number, most = Infinity) {
  const pick = picker(seed);
  const played = [];
  while (played.length < most) {
    const { to_move: side } = await engine.client("spectator").health();
    if (side === null) break;
    const action = pickAction(pick, legalActions(await engine.client(side).state()));
    const { data, error } = await engine.client(side).act(action);
    if (error) throw new Error(`${JSON.stringify(action)} was refused: ${error.message}`);
    played.push({ side, action, reply: data });
  }
  return played;
}
