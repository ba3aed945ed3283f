/** Errors that a command prints without a stack, for an agent to throw. */
import { CodedError } from "@lgeneral-bench/core";

export { usageError } from "@lgeneral-bench/core";

export function codedError(code: string, message: string, cause?: unknown): CodedError {
  return new CodedError(code, message, cause === undefined ? {} : { cause });
}
