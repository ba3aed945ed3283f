/** An MCP server with the three tools, so that any MCP client can play games one after another. */

import { EventEmitter, once } from "node:events";
import { errorMessage } from "@lgeneral-bench/core";
import { type Answer, TOOLS } from "@lgeneral-bench/env";
import { endTurnTool } from "@lgeneral-bench/env/internal";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Agent, Turn } from "./agent.js";
import { Relay } from "./agents/relay.js";
import { Pages } from "./pages.js";

export interface McpOptions {
  /** The version that the server gives for itself. */
  version: string;
  /** False for the variant without notes, since tools are listed before any game is played. */
  notes?: boolean;
  /**
   * Plays games one at a time, each with a new agent from `createAgent`, and returns what the
   * client is told after the last. It starts at the first call; `signal` aborts when the client leaves.
   */
  play(createAgent: () => Agent, signal: AbortSignal): Promise<string>;
}

export interface McpPlayer {
  /** To be connected to a transport. */
  server: Server;
  /** Resolves when the client has left and play has stopped. */
  closed: Promise<void>;
}

const INSTRUCTIONS =
  "Play scored games of LGeneral. Call get_state to begin: it gives the rules and your first turn. The answer of end_turn opens your next turn.";

export function mcpPlayer({ version, notes = true, play }: McpOptions): McpPlayer {
  const server = new Server(
    { name: "lgeneral-bench", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const games = new Games(play);
  const tools = TOOLS.with(-1, endTurnTool({ notes, until: true }));
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: parameters,
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const { text, refused } = await games.call(params.name, params.arguments);
    return { content: [{ type: "text", text }], isError: refused };
  });
  const closed = new Promise<void>((resolve) => {
    server.onclose = () => resolve(games.stop());
  });
  return { server, closed };
}

/** Serves on stdin and stdout until the client closes them, or `signal` aborts. */
export async function serveMcp(options: McpOptions & { signal?: AbortSignal }): Promise<void> {
  const { server, closed } = mcpPlayer(options);
  const close = (): void => void server.close();
  process.stdin.once("end", close);
  options.signal?.addEventListener("abort", close);
  await server.connect(new StdioServerTransport());
  await closed;
}

/**
 * A game's clock does not run until the client has asked for it. After that only a late call runs
 * out its time: a client that is silent may be waiting for its provider, or for its user.
 */
class WaitingRelay extends Relay {
  isBriefed = false;

  constructor() {
    super("calls");
  }
}

class Games {
  readonly #changes = new EventEmitter();
  readonly #stop = new AbortController();
  readonly #pages = new Pages();
  #playing: Promise<void> | undefined;
  #relay: WaitingRelay | undefined;
  #last: Answer | undefined;
  #calls: Promise<unknown> = Promise.resolve();

  constructor(private readonly play: McpOptions["play"]) {}

  /** Calls are answered in turn. One sent before an earlier one ended the turn is not played in the next. */
  call(name: string, args: unknown): Promise<Answer> {
    const sentIn = this.#relay?.turn;
    const reply = this.#calls.then(
      async () =>
        this.#pages.next(name) ?? this.#pages.first(await this.#answer(name, args, sentIn)),
    );
    this.#calls = reply.catch(() => undefined);
    return reply;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#playing;
  }

  async #answer(name: string, args: unknown, sentIn: Turn | undefined): Promise<Answer> {
    this.#playing ??= this.#playAll();
    for (;;) {
      const relay = this.#relay;
      const turn = await relay?.next();
      if (relay && turn) return this.#play(relay, turn, name, args, turn === sentIn);
      if (this.#last) return this.#last;
      if (relay === this.#relay) await once(this.#changes, "change");
    }
  }

  async #play(
    relay: WaitingRelay,
    turn: Turn,
    name: string,
    args: unknown,
    isCurrent: boolean,
  ): Promise<Answer> {
    const isLook = name === "get_state";
    if (relay.isOpened && (isCurrent || isLook)) {
      const reply = await relay.call(name, args);
      const isOver = relay.left !== undefined || turn.ending === "game_over";
      return isOver
        ? { ...reply, text: `${reply.text}\nCall get_state for the next game.` }
        : reply;
    }
    const briefing = relay.isBriefed ? "" : `${turn.prompt}\n\n`;
    relay.isBriefed = true;
    const warning = isLook ? "" : "That call was not played, because a new turn has begun.\n\n";
    return { text: warning + briefing + (await relay.open()), refused: !isLook };
  }

  async #playAll(): Promise<void> {
    const createAgent = (): Agent => {
      this.#relay = new WaitingRelay();
      this.#changes.emit("change");
      return this.#relay;
    };
    this.#last = await this.play(createAgent, this.#stop.signal).then(
      (text) => ({ text, refused: false }),
      (error: unknown) => ({ text: errorMessage(error), refused: true }),
    );
    if (!this.#relay?.left) this.#relay?.leave(undefined, this.#last.text);
    this.#changes.emit("change");
  }
}
