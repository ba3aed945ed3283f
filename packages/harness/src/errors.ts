/** Errors that the user can fix. Each has a stable `code`, so a command prints just its message. */

export function codedError(code: string, message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, cause === undefined ? {} : { cause }), { code });
}

/** The fault lies in what the user typed or wrote, so a command exits with 2. */
export function usageError(code: string, message: string): Error {
  return Object.assign(codedError(code, message), { usage: true });
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
