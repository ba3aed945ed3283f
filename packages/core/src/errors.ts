/** The one error for failures that are expected. Any other error is a bug. */

export interface CodedErrorOptions extends ErrorOptions {
  usage?: boolean;
}

/** `code` is stable, and the message names the input, the cause and the remedy. */
export class CodedError extends Error {
  override readonly name: string = "CodedError";
  /** The fault lies in what the user asked for, not in a file or a server. A command exits with 2. */
  readonly usage: boolean;

  constructor(
    readonly code: string,
    message: string,
    { usage = false, ...options }: CodedErrorOptions = {},
  ) {
    super(message, options);
    this.usage = usage;
  }
}

export function usageError(code: string, message: string): CodedError {
  return new CodedError(code, message, { usage: true });
}

/** Also gives the codes of Node's own errors, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
