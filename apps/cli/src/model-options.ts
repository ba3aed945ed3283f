/** The flags by which every command names a model's server and settings. */
import type { Command } from "commander";
import { amount, collect, wholeNumber } from "./usage.js";

export interface ModelOptions {
  baseUrl?: string;
  keyEnv?: string;
  thinking?: string;
  toolMode?: string;
  contextLength?: number;
  sampling?: string[];
  retries?: number;
  retrySeconds?: number;
  silenceSeconds?: number;
}

export function addModelOptions(command: Command): Command {
  return command
    .option("--base-url <url>", "an OpenAI-compatible server, whose models are named local/ID")
    .option("--key-env <name>", "the variable that holds that server's key (default: send none)")
    .option("--thinking <level>", "off, minimal, low, medium, high, xhigh or max; or MODEL:LEVEL")
    .option(
      "--tool-mode <mode>",
      "native (default), text (calls as JSON in the reply), schema (the server forces that JSON) or auto",
    )
    .option("--context-length <tokens>", "the most that a conversation may hold", wholeNumber(256))
    .option(
      "--sampling <key=value>",
      "such as temperature=0.6 or max_tokens=8000; repeatable",
      collect,
    )
    .option(
      "--retries <n>",
      "further attempts at a call that fails (default: 6)",
      wholeNumber(0, 100),
    )
    .option("--retry-seconds <s>", "the first wait between them; it doubles (default: 1)", amount)
    .option("--silence-seconds <s>", "how long a server may send no token (default: 300)", amount);
}
