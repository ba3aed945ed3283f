/**
 * Runs one engine process. Its work goes down stdin, so that no seed or token shows in the process
 * list. The engine exits when that pipe closes, which the system sees to however this process ends.
 */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { engineError } from "@lgeneral-bench/client/internal";
import { CodedError } from "@lgeneral-bench/core";
import { findEngine } from "./binary.js";

export interface EngineExit {
  /** Why it ended, unless it was stopped or had done its job. */
  error: CodedError | null;
}

export interface EngineProcess {
  child: ChildProcessWithoutNullStreams;
  stopped: boolean;
  /** Resolves once all its output has been read. Never rejects. */
  exited: Promise<EngineExit>;
  stop(): Promise<void>;
}

export function startEngine(args: readonly string[]): EngineProcess {
  const child = spawn(findEngine(), args);
  let stderr = "";
  child.on("error", ({ message }) => (stderr += message));
  // Node gives a child no pipes when it has run out of files.
  if (!child.stderr) {
    const message = "No engine could be started: too many files are open. Raise `ulimit -n`.";
    throw new CodedError("engine_died", message);
  }
  child.stderr.setEncoding("utf8").on("data", (more) => (stderr += more));
  // A write fails only because the engine has ended, which is reported below.
  child.stdin.on("error", () => {});
  const holdOn = (): void => {
    for (const handle of [child, child.stdout, child.stderr]) (handle as Socket).ref();
  };
  child.on("exit", holdOn);

  const engine: EngineProcess = {
    child,
    stopped: false,
    exited: new Promise((resolve) => {
      child.on("close", (code, signal) => {
        resolve({ error: code === 0 || engine.stopped ? null : failure(stderr, signal ?? code) });
      });
    }),
    async stop() {
      engine.stopped = true;
      holdOn();
      child.kill("SIGKILL");
      await engine.exited;
    },
  };
  return engine;
}

/** Runs a job that ends by itself, and gives its answer. */
export async function runEngine<T>(command: string, job: object, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const engine = startEngine([command, "--lifeline"]);
  engine.child.stdin.write(`${JSON.stringify(job)}\n`);
  signal?.addEventListener("abort", engine.stop);
  try {
    const [answer, { error }] = await Promise.all([text(engine.child.stdout), engine.exited]);
    signal?.throwIfAborted();
    if (error || !answer) throw error ?? failure("", 0);
    return JSON.parse(answer);
  } finally {
    signal?.removeEventListener("abort", engine.stop);
  }
}

/** The engine explains a failure on stderr as `CODE: message`. */
function failure(stderr: string, end: string | number | null): CodedError {
  const [, code, message] = /^([a-z]+_[a-z_]+): (.*)$/m.exec(stderr) ?? [];
  if (code && message) return engineError(code, message);
  const how = typeof end === "string" ? `of ${end}` : `with exit code ${end}`;
  return new CodedError("engine_died", `The engine died ${how}.\n${stderr}`.trim());
}
