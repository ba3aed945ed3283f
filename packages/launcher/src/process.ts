/**
 * Runs one engine process. Its job goes down stdin as one line of JSON, so that no seed or token
 * shows in the process list. The pipe then stays open: the engine exits when it closes, which the
 * system sees to however this process ends.
 */
import { createInterface } from "node:readline";
import { CodedError } from "@lgeneral-bench/core";
import { execa } from "execa";
import { findEngine } from "./binary.js";

export interface EngineExit {
  /** Why it ended, unless it was stopped or had done its job. */
  error: CodedError | null;
}

export interface EngineProcess {
  pid: number;
  /** The first line that it prints, parsed. Rejects if it ends without one. */
  firstLine: Promise<unknown>;
  /** Never rejects. */
  exited: Promise<EngineExit>;
  stop(): Promise<void>;
}

/** The engine's errors that come from the caller's choices, not from a fault. */
const USAGE_CODES = new Set(["bad_job", "bad_controls"]);

export function startEngine(command: string, job: object): EngineProcess {
  const child = execa(findEngine(), [command, "--lifeline"], {
    buffer: { stdout: false },
    cleanup: false,
    reject: false,
  });
  child.stdin.write(`${JSON.stringify(job)}\n`);

  let stopped = false;
  const exited = child.then(({ failed, stderr, shortMessage }) => ({
    error: failed && !stopped ? failure(stderr, shortMessage) : null,
  }));
  const firstLine = new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    void exited.then(({ error }) => {
      reject(error ?? new CodedError("engine_died", "The engine ended without an answer."));
    });
  }).then((line): unknown => JSON.parse(line));

  async function stop(): Promise<void> {
    stopped = true;
    child.kill("SIGKILL");
    await exited;
  }
  return { pid: child.pid ?? 0, firstLine, exited, stop };
}

/** Runs a job that ends by itself, and gives its answer. */
export async function runEngine<T>(command: string, job: object, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const engine = startEngine(command, job);
  signal?.addEventListener("abort", engine.stop);
  try {
    await Promise.allSettled([engine.firstLine]);
    const { error } = await engine.exited;
    signal?.throwIfAborted();
    if (error) throw error;
    return (await engine.firstLine) as T;
  } finally {
    signal?.removeEventListener("abort", engine.stop);
  }
}

/** The engine explains a failure on stderr as `CODE: message`. */
function failure(stderr: string, summary = ""): CodedError {
  const [, code, message] = /^([a-z]+_[a-z_]+): (.*)$/m.exec(stderr) ?? [];
  if (!code || !message) {
    return new CodedError("engine_died", `The engine died. ${summary}\n${stderr}`.trim());
  }
  return Object.assign(new CodedError(code, message), { usage: USAGE_CODES.has(code) });
}
