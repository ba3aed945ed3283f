/** Keywords in the files that people edit. */
import { z } from "zod";
import { findWord } from "./names.js";

export function keyword<const Word extends string>(
  words: readonly [Word, ...Word[]],
): z.ZodType<Word, Word> {
  const respell = (value: Word): Word =>
    (typeof value === "string" && findWord(value, words)) || value;
  return z.preprocess(respell, z.enum(words)) as z.ZodType<Word, Word>;
}
