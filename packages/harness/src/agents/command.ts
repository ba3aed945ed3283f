/** `--agent command`: a user's program plays, over HTTP. It may play one turn a run, or all of them. */

import { setTimeout as sleep } from "node:timers/promises";
import type { State } from "@lgeneral-bench/client";
import { awakeNow, CodedError } from "@lgeneral-bench/core";
import { HTTP_GUIDE } from "@lgeneral-bench/env/internal";
import { AGENT_FAILED } from "@lgeneral-bench/scorer/internal";
import type { execa as Execa } from "execa";
import { type Agent, ModelUnavailable, type Turn } from "../agent.js";
import type { Gateway } from "./gateway.js";
import { Relay } from "./relay.js";

export interface CommandOptions {
  /** A line for `sh`. */
  command: string;
  /** The folder that it runs in. The default is this process's. */
  cwd?: string;
  /** Added to its environment. */
  env?: Readonly<Record<string, string>>;
  /** How long `state_version` may stand still before the turn ends as `stalled`. Default 900. */
  idleSeconds?: number;
  /** Gets its stdout and stderr, which are otherwise kept nowhere. */
  onOutput?(text: string): void;
}

/** EX_TEMPFAIL of sysexits.h: the program's model could not answer. */
const MODEL_UNAVAILABLE = 75;
/** Time for a program to see the result and exit by itself. */
const GRACE_MS = 1000;
const SHELL_CODES: Record<number, string> = {
  126: ": the shell could not run its program",
  127: ": the shell found no such program",
};

/**
 * Runs the command in a process group of its own, which is killed when our pipe to it closes. The
 * system closes that pipe however this process ends, so no program is left behind.
 */
const WITH_LIFELINE =
  'exec 3<&0 </dev/null; (read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec sh -c "$1" 3<&-';

export function commandAgent(options: CommandOptions): Agent {
  return new CommandAgent(options);
}

interface Exit {
  code: number | undefined;
  /** It goes into the results, so it holds none of the program's own words, where a key may be. */
  message: string;
}

interface Program {
  exited: Promise<Exit>;
  stop(): Promise<unknown>;
}

class CommandAgent implements Agent {
  readonly #relay = new Relay();
  #gateway: Gateway | undefined;
  #program: Program | undefined;
  #hasCalled = false;

  constructor(private readonly options: CommandOptions) {}

  async playTurn(turn: Turn): Promise<void> {
    this.#hasCalled = false;
    const ended = this.#relay.playTurn(turn).then(() => undefined);
    // They are slow to load, and most runs have no command.
    const [{ execa }, { openGateway }] = await Promise.all([
      import("execa"),
      import("./gateway.js"),
    ]);
    this.#gateway ??= await openGateway(this.#relay, () => {
      this.#hasCalled = true;
    });
    this.#watch(turn);
    while (!turn.over) {
      const isCarriedOver = this.#program !== undefined;
      this.#program ??= this.#start(execa, turn, this.#gateway);
      const exit = await Promise.race([ended, this.#program.exited]);
      if (!exit) return;
      this.#program = undefined;
      if (exit.code !== 0) {
        const isOwn = exit.code !== MODEL_UNAVAILABLE;
        turn.conversation.notice(isOwn ? AGENT_FAILED : "command_unavailable", exit.message);
        throw isOwn
          ? new CodedError("command_failed", exit.message)
          : new ModelUnavailable("command_unavailable", exit.message);
      }
      // A program that plays one turn a run exits just as the next begins.
      if (!isCarriedOver || this.#hasCalled) return;
    }
  }

  async leave(state: State | undefined, closing: string): Promise<void> {
    this.#relay.leave(state, closing);
    if (state?.result)
      await Promise.race([this.#program?.exited, sleep(GRACE_MS, 0, { ref: false })]);
    await this.#program?.stop();
    this.#gateway?.close();
  }

  /** Ends a turn in which `state_version` stands still, and stops a program that lost its turn. */
  #watch(turn: Turn): void {
    const idleMs = (this.options.idleSeconds ?? 900) * 1000;
    let [version, movedAt] = [turn.state.state_version, awakeNow()];
    const timer = setInterval(
      () => {
        if (turn.state.state_version !== version)
          [version, movedAt] = [turn.state.state_version, awakeNow()];
        if (awakeNow() - movedAt < idleMs) return;
        turn.giveUp("stalled");
        this.#relay.notify();
      },
      Math.min(1000, idleMs / 4),
    ).unref();
    turn.signal.addEventListener("abort", () => {
      clearInterval(timer);
      if (!turn.ending || turn.ending === "end_turn" || turn.ending === "game_over") return;
      void this.#program?.stop();
      this.#program = undefined;
    });
  }

  #start(execa: typeof Execa, turn: Turn, { url, token }: Gateway): Program {
    const env = {
      ...process.env,
      ...this.options.env,
      LGENERAL_URL: url,
      LGENERAL_TOKEN: token,
      LGENERAL_SIDE: turn.side,
      LGENERAL_PROMPT: `${turn.prompt}\n\n${HTTP_GUIDE}`,
    };
    const settings = {
      env,
      cwd: this.options.cwd,
      detached: true,
      reject: false,
      buffer: false,
    } as const;
    const child = execa("sh", ["-c", WITH_LIFELINE, "sh", this.options.command], settings);
    const { onOutput = () => {} } = this.options;
    child.stderr.setEncoding("utf8").on("data", onOutput);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      onOutput(text);
      (this.#relay.turn ?? turn).emit({ type: "delta", kind: "text", text });
    });
    const exited = child.then(({ exitCode, signal, code }): Exit => {
      const otherwise = signal ? `was killed by ${signal}` : `did not start (${code})`;
      const how = exitCode === undefined ? otherwise : `exited with ${exitCode}`;
      return { code: exitCode, message: `The command ${how}${SHELL_CODES[exitCode ?? 0] ?? ""}.` };
    });
    return {
      exited,
      stop: () => {
        child.stdin.destroy();
        return exited;
      },
    };
  }
}
