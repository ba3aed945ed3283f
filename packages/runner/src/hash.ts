/** Short names that follow from content. */
import { createHash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** The first `digits` of the SHA-256 of a JSON value, whatever the order of its keys. */
export function shortHash(value: object | string, digits: number): string {
  return createHash("sha256").update(stringify(value)).digest("hex").slice(0, digits);
}
