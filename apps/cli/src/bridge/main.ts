/**
 * What the Python package talks to. Its stdin is a socket, which carries one message a line:
 * a number, a tab and `[OPERATION, ...ARGUMENTS]`. Each is answered, in any order, by its number, a
 * tab and `{value}` or `{error}`.
 *
 * It ends when the socket closes, which the system sees to however Python ends.
 */
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { errorCode, errorMessage } from "@lgeneral-bench/core";
import * as episodes from "./episodes.js";

type Operation = (...args: unknown[]) => unknown;

const socket = new Socket({ fd: 0 });

async function answer(line: string): Promise<void> {
  const gap = line.indexOf("\t");
  if (gap < 0) return;
  let reply: string;
  try {
    const [name, ...args] = JSON.parse(line.slice(gap));
    // Training needs no runner, so that is loaded only for scored games.
    const operations: object = name in episodes ? episodes : await import("./scored.js");
    const operation = (operations as Record<string, Operation>)[name] as Operation;
    reply = JSON.stringify({ value: (await operation(...args)) ?? null });
  } catch (error) {
    const code = errorCode(error);
    if (!code) console.error(error);
    reply = JSON.stringify({ error: { code: code ?? "internal", message: errorMessage(error) } });
  }
  socket.write(`${line.slice(0, gap)}\t${reply}\n`);
}

createInterface({ input: socket })
  .on("line", answer)
  .on("error", () => process.exit())
  .on("close", () => process.exit());
