import { expect, test } from "vitest";
import { CodedError, errorCode, usageError } from "./errors.js";

test("an error keeps its code, its cause, and whether the user asked for the wrong thing", () => {
  const cause = new Error("disk");
  const error = new CodedError("unreadable_file", "It cannot be read.", { cause });
  expect([errorCode(error), error.cause, error.usage]).toEqual(["unreadable_file", cause, false]);
  expect(usageError("unknown_side", "No such side.").usage).toBe(true);
  expect(errorCode(cause)).toBeUndefined();
});
