/** Where the user's settings are. It loads nothing heavy, so that `where` starts at once. */
import { join } from "node:path";
import envPaths from "env-paths";

/** The folder of the user's own settings. Nothing that others send is ever read as one of them. */
export function configFolder(env = process.env): string {
  return env.LGENERAL_BENCH_CONFIG || envPaths("lgeneral-bench", { suffix: "" }).config;
}

export function pricesPath(env = process.env): string {
  return join(configFolder(env), "prices.json");
}

export function serversPath(env = process.env): string {
  return env.LGENERAL_BENCH_SERVERS || join(configFolder(env), "servers.json");
}
