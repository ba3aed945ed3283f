/** The files that an agent's command names. With its line, they say which agent it is. */
import { createHash } from "node:crypto";
import { createReadStream, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { text as readText } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { parse } from "shell-quote";
import { shortHash } from "../hash.js";

/** What a program writes changes with every game, and is no part of it. */
const OUTPUT_FLAG = /^--?(o|(log|out|output)(-?file)?)$/;
const OUTPUT_FILE = /\.(log|out|err)$/;
const CODE = /\.([cm]?[jt]sx?|py|sh|bash|rb|pl|lua|php|r|jl|go|jar|wasm)$/i;
const SHELL_OPERATORS = ["&&", "||", ";", "|", "&", "("];

export interface CommandFile {
  /** As the command has it. */
  name: string;
  path: string;
  stats: Stats;
}

function fileAt(name: string, path: string): CommandFile[] {
  try {
    const stats = statSync(path);
    return stats.isFile() ? [{ name, path, stats }] : [];
  } catch {
    return [];
  }
}

/** An interpreter that is found on the PATH is the machine's. A script there may be the agent. */
async function scriptOnPath(name: string): Promise<CommandFile[]> {
  const folders = name.includes("/") ? [] : (process.env.PATH?.split(delimiter) ?? []);
  const [found] = folders.flatMap((folder) => fileAt(name, join(folder, name)));
  const start = found && (await readText(createReadStream(found.path, { end: 1 })).catch(() => ""));
  return found && start === "#!" ? [found] : [];
}

/** The names that a word may stand for: `python -m a.b` runs a/b.py, and `node a` runs a.js. */
function filesMeant(word: string, before: string): string[] {
  const name = word.replace(/^[\w-]+=/, "").replace(/^~(?=\/)/, homedir());
  if (before !== "-m")
    return [name, ...(before === "node" ? [`${name}.js`, `${name}/index.js`] : [])];
  const path = name.replaceAll(".", "/");
  return [`${path}.py`, `${path}/__main__.py`];
}

export async function commandFiles(line: string, cwd: string): Promise<CommandFile[]> {
  const files: CommandFile[] = [];
  let [folder, program, before] = [cwd, "", ""];
  for (const token of wordsOf(line)) {
    if (typeof token !== "string") {
      before = "op" in token ? token.op : "";
      if (SHELL_OPERATORS.includes(before)) program = "";
      continue;
    }
    const isProgram = program === "" && !/^\w+=/.test(token);
    if (isProgram) program = basename(token);
    const flag = token.includes("=") ? (token.split("=")[0] as string) : before;
    const isOutput =
      before.startsWith(">") ||
      program === "tee" ||
      OUTPUT_FLAG.test(flag) ||
      OUTPUT_FILE.test(token);
    if (before === "cd") folder = resolve(folder, filesMeant(token, before)[0] as string);
    else if (/^-\w*c$/.test(before) && /sh$/.test(program))
      files.push(...(await commandFiles(token, folder)));
    else if (isProgram && !token.includes("/")) files.push(...(await scriptOnPath(token)));
    else if (!isOutput)
      files.push(
        ...filesMeant(token, before).flatMap((name) => fileAt(name, resolve(folder, name))),
      );
    before = token;
  }
  return files;
}

/** A line that is too much for the parser is split at its spaces. */
function wordsOf(line: string): ReturnType<typeof parse> {
  try {
    return parse(line.replaceAll("\\\n", " "), (name) => process.env[name] ?? "");
  } catch {
    return line.split(/[\s"']+/);
  }
}

/** The line may hold a key, so only this hash of it is ever stored. */
export async function commandHash(line: string, files: readonly CommandFile[]): Promise<string> {
  const contents = files.map(async ({ path }) => {
    const hash = createHash("sha256");
    await pipeline(createReadStream(path), hash);
    return hash.digest("hex");
  });
  return shortHash([line.trim(), await Promise.all(contents)], 16);
}

/** The first file of code that has been saved since it was listed. An agent may keep its memory in others. */
export function editedCode(files: readonly CommandFile[]): CommandFile | undefined {
  return files.find(({ name, path, stats }) => {
    const isCode = CODE.test(path) || (stats.mode & 0o111) !== 0;
    return isCode && fileAt(name, path)[0]?.stats.mtimeMs !== stats.mtimeMs;
  });
}
