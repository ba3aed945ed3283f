/**
 * Keeps a page from sending a key to a new place. A page that could name both a server's address
 * and its key's variable could have any variable of this process sent to any address.
 */
import { createHash } from "node:crypto";
import type { Server } from "@lgeneral-bench/runner";
import { WebError } from "./errors.js";

type Destination = Pick<Server, "name" | "base_url" | "provider">;

function destinationOf({ name, base_url, provider }: Destination): string {
  return base_url ?? `pi:${provider ?? name}`;
}

/** The one variable that a page may choose for a server. Whoever sets it means it for that address. */
export function keyVariableFor(server: Destination): string {
  const hash = createHash("sha256").update(destinationOf(server)).digest("hex");
  return `LGENERAL_KEY_${hash.slice(0, 20).toUpperCase()}`;
}

/** Any other variable must already go to the same address in the servers file. */
export function checkKeyUse(server: Server, saved: readonly Server[]): void {
  const { key_env } = server;
  if (key_env === undefined || key_env === keyVariableFor(server)) return;
  const known = saved.some(
    (other) => other.key_env === key_env && destinationOf(other) === destinationOf(server),
  );
  if (known) return;
  const remedy = `Put the key in ${keyVariableFor(server)}, or make this change in the servers file.`;
  throw new WebError(
    "key_redirect",
    `A page may not send ${key_env} to a new address. ${remedy}`,
    403,
  );
}
