/** What an entry's model was told otherwise than in the plain game. */
import { z } from "zod";

const off = z.literal("off").optional();

/** Only what differs from the plain game is set. */
export const entryVariantSchema = z.strictObject({
  /** A hash of the text that took the place of the rules. */
  briefing: z
    .string()
    .regex(/^[0-9a-f]{12}$/)
    .optional(),
  notes: off,
  odds: off,
  moves: off,
  /** How many earlier turns stayed in the conversation. */
  history: z.int().min(1).optional(),
});
export type EntryVariant = z.infer<typeof entryVariantSchema>;

export const VARIANT_KEYS = entryVariantSchema.keyof().options;

/** Such as `odds=off, history=2`, always in one order. Empty for the plain game. */
export function describeVariant(variant: EntryVariant = {}): string {
  return VARIANT_KEYS.flatMap((key) => (variant[key] ? `${key}=${variant[key]}` : [])).join(", ");
}
