/** Keywords in the files that people edit. */
import { z } from "zod";

/** The one of `words` that `text` spells, in any letter case. */
export function findWord<Word extends string>(
  text: string,
  words: readonly Word[],
): Word | undefined {
  const wanted = text.trim().toLowerCase();
  return words.find((word) => word === text) ?? words.find((word) => word.toLowerCase() === wanted);
}

export function keyword<const Word extends string>(
  words: readonly [Word, ...Word[]],
): z.ZodType<Word, Word> {
  const respell = (value: Word): Word =>
    (typeof value === "string" && findWord(value, words)) || value;
  return z.preprocess(respell, z.enum(words)) as z.ZodType<Word, Word>;
}
