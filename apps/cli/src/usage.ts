/** Flags and value parsers that several commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";

export interface CommonOptions {
  dir: string;
  json?: boolean;
}

/** Adds a command that takes `--dir` and `--json`, as every command does. */
export function addCommand(parent: Command, nameAndArguments: string, summary: string): Command {
  return parent
    .command(nameAndArguments)
    .description(summary)
    .option("--dir <folder>", "the results folder", "./results")
    .option("--json", "print JSON");
}

export function dataOption(): Option {
  return new Option("--data <folder>", "an LGeneral data folder (default: the system's)");
}

/** A parser for a whole number in a range. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^[+-]?\d+$/.test(text.trim()) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

/** A parser for a number that is not negative. */
export function amount(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError("It must be a number, 0 or more, such as 2.5.");
}

/** A parser for a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The flags of every command that may come to play games. */
export interface PlayingFlags extends CommonOptions {
  data?: string;
  queue?: string;
  verbose?: boolean;
  budget?: number | "none";
}
