/** The built command, Redis and workers as processes, for the benchmarks of whole runs. */
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { execa, type ResultPromise } from "execa";
import { CLI } from "./measure.js";

export type Process = ResultPromise<{ reject: false }>;

/** Runs the command in `folder`, where its settings, state and temporary files are kept too. */
export function cli(
  folder: string,
  args: readonly (string | number)[],
  nodeFlags: readonly string[] = [],
): Process {
  const env = {
    LGENERAL_BENCH_CONFIG: folder,
    XDG_STATE_HOME: join(folder, "state"),
    TMPDIR: folder,
  };
  return execa(process.execPath, [...nodeFlags, CLI, ...args.map(String)], {
    cwd: folder,
    env,
    reject: false,
  });
}

export async function succeed(command: Process): Promise<string> {
  const { exitCode, stdout, stderr } = await command;
  if (exitCode !== 0) throw new Error(`The command failed:\n${stdout}\n${stderr.slice(-2000)}`);
  return stdout;
}

/** A multiple of 70 games, by a player that gives every kind of order, on seeds of no table. */
export async function playRandomFolder(folder: string, dir: string, games: number): Promise<void> {
  const sizes = ["--n-arena", games / 7, "--n-poland", games / 14];
  await succeed(
    cli(folder, ["run", "--model", "bot/random", "--seed", 77, ...sizes, "--dir", dir]),
  );
}

/** Resolves once the process has printed `words`, or has ended. */
export function printed(child: Process, words: string): Promise<unknown> {
  const seen = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => String(chunk).includes(words) && resolve(undefined));
    }
  });
  return Promise.race([seen, child]);
}

export async function kill(child: Process): Promise<void> {
  child.kill("SIGKILL");
  await child;
}

export interface RedisServer {
  url: string;
  /** Kills it, and starts an empty one in its place. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export async function startRedis(folder: string): Promise<RedisServer> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const start = (): Process => execa("redis-server", flags, { cwd: folder, reject: false });
  let server = start();
  await printed(server, "Ready to accept");
  if (server.pid === undefined) throw new Error("This needs Redis: apt-get install redis-server");
  return {
    url: `redis://127.0.0.1:${port}`,
    async restart() {
      await kill(server);
      server = start();
      await printed(server, "Ready to accept");
    },
    stop: () => kill(server),
  };
}
