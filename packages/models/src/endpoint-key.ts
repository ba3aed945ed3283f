/** The key of a server that the user names by its address: the one in its own variable, or none. */
import { type ModelFault, modelFault } from "./fault.js";

interface Keyed {
  key_env?: string;
}

export function keyOf({ key_env }: Keyed, env: NodeJS.ProcessEnv): string | undefined {
  return (key_env && env[key_env]?.trim()) || undefined;
}

export function bearerHeader(server: Keyed, env: NodeJS.ProcessEnv): Record<string, string> {
  const key = keyOf(server, env);
  return key ? { authorization: `Bearer ${key}` } : {};
}

export function keyRemedyOf({ key_env }: Keyed): string {
  return key_env
    ? `Set ${key_env} to a valid key.`
    : "Put the server's key in a variable, and name that in the server's settings (--key-env, or key_env in the servers file).";
}

/** The fault of a server whose variable holds no usable key. */
export function missingKey(server: Keyed, env: NodeJS.ProcessEnv): ModelFault | undefined {
  const key = keyOf(server, env);
  if (!server.key_env || (key && /^[ -~]+$/.test(key))) return undefined;
  const problem = key ? "holds a character that no key has" : "is not set";
  return modelFault("auth", `${server.key_env} ${problem}.`, { remedy: keyRemedyOf(server) });
}
