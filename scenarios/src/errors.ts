/** The error for input that the user can fix. */

export type InputErrorCode =
  | "invalid_json"
  | "invalid_file"
  | "invalid_scenario"
  | "invalid_option"
  | "unknown_scenario"
  | "unknown_side"
  | "unreadable_file"
  | "missing_data"
  | "missing_converter"
  | "import_failed"
  | "no_arena";

const USAGE_CODES: readonly InputErrorCode[] = [
  "invalid_option",
  "unknown_scenario",
  "unknown_side",
];

/** The message names the input, the cause and the remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: InputErrorCode;
  /** Whether the fault lies in the command line, not in a file. */
  readonly usage: boolean;

  constructor(code: InputErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.usage = USAGE_CODES.includes(code);
  }
}

const QUOTED_LENGTH = 60;

/** A value from a file as a message shows it: short, and with control characters escaped. */
export function quote(value: unknown): string {
  const text = (JSON.stringify(value) ?? "nothing").replace(/\p{Cc}/gu, "?");
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text;
}
