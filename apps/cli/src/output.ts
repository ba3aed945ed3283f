/** What a command prints, and how it exits. Results go to stdout, everything else to stderr. */

export const EXIT = { failed: 1, usage: 2 } as const;

/** Prints `value` as one line of JSON under `--json`, and otherwise as `format` words it. */
export function print<T>(
  options: { json?: boolean },
  value: T,
  format: (value: T) => string,
): void {
  console.log(options.json ? JSON.stringify(value) : format(value));
}

/** A reader may stop early, as `head` does, and the command goes on. Any other lost output is a failure. */
export function watchOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = reportError(error);
  });
}

/** Prints an error and returns the exit code. One without a `code` is our bug, so it shows its stack. */
export function reportError(error: unknown): number {
  const expected = error instanceof Error && "code" in error;
  console.error(expected ? `error: ${error.message}` : error);
  return expected && "usage" in error && error.usage ? EXIT.usage : EXIT.failed;
}
