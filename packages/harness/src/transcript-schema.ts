import { turnMetricsSchema } from "@lgeneral-bench/scorer";
import { factsSchema, TURN_ENDINGS, tokensSchema } from "@lgeneral-bench/scorer/internal";
import { z } from "zod";

export const TRANSCRIPT_FORMAT = 1;

const count = z.int().min(0);

/** Parts of a reply keep whatever else their provider needs sent back, such as signatures. */
const replyPart = z.discriminatedUnion("type", [
  z.looseObject({ type: z.literal("thinking"), thinking: z.string() }),
  z.looseObject({ type: z.literal("text"), text: z.string() }),
  z.looseObject({ type: z.literal("toolCall"), id: z.string(), name: z.string() }),
]);

export const storedReplySchema = z.object({
  content: z.array(replyPart),
  stop: z.enum(["done", "length", "refusal"]),
  tokens: tokensSchema,
  seconds: z.number(),
  recovered: count,
  served_model: z.string().optional(),
  /** Why it was billed but not played. */
  discarded: z.string().optional(),
  /** It only reports tokens, and is no step of the turn. */
  aside: z.boolean().optional(),
  /** The rest of the provider's message. */
  envelope: z.record(z.string(), z.unknown()),
});

const place = z.object({
  side: z.string(),
  /** 0 is the deployment turn. */
  turn: count,
  /** How many steps the game's record held when this was written. */
  step: count,
  /** ISO 8601. */
  time: z.string(),
});

export const transcriptEntrySchema = z.discriminatedUnion("type", [
  /** The first line. `facts` are those before the first order. The first prompt has no hash here. */
  place.extend({
    type: z.literal("start"),
    format: z.literal(TRANSCRIPT_FORMAT),
    prompt: z.string().optional(),
    facts: factsSchema,
  }),
  /** The system prompt of a side, once. */
  place.extend({ type: z.literal("system"), text: z.string() }),
  /** `facts` are the standing of every side, and are not shown to the agent. */
  place.extend({ type: z.literal("turn_start"), units: count, facts: factsSchema }),
  /** An `opening` starts a fresh conversation, and a `reminder` goes on with one. */
  place.extend({
    type: z.literal("message"),
    kind: z.enum(["opening", "reminder"]),
    text: z.string(),
  }),
  /** One billed reply of a model, stored before its calls are played. */
  place.extend({
    type: z.literal("reply"),
    /** Unique among all replies of all games. */
    id: z.string(),
    ...storedReplySchema.shape,
  }),
  /** `seconds` is the agent's time before the call, where no `reply` accounts for it. */
  place.extend({
    type: z.literal("call"),
    name: z.string(),
    arguments: z.unknown(),
    seconds: z.number().optional(),
    /** Why the call cannot be played whatever it asks, as when its reply was cut off. */
    unplayable: z.object({ code: z.string(), text: z.string() }).optional(),
  }),
  /** The answer to the side's last `call`. Its orders are the steps from the call's to this one's. */
  place.extend({
    type: z.literal("result"),
    text: z.string(),
    /** How many orders were accepted. */
    orders: count,
    /** `unseen`: the agent could not have known, so it is not an illegal order. */
    refusal: z.object({ code: z.string(), unseen: z.boolean() }).optional(),
    repeat: z.boolean().optional(),
    /** The call did not do all that it asked for, so later calls of its reply are held back. */
    cut_short: z.boolean().optional(),
    ending: z.enum(TURN_ENDINGS).optional(),
    notes: z.string().optional(),
    /** The turn that `end_turn` asked to wait for. Turns that are passed have no entries. */
    until: z.int().optional(),
  }),
  /** Something that befell the turn: `resumed`, `time_limit`, `context_full`, or a fault's code. */
  place.extend({
    type: z.literal("notice"),
    code: z.string(),
    message: z.string(),
    seconds: z.number().optional(),
  }),
  /** `version` is the side's `state_version` as it ends the turn. */
  place.extend({ type: z.literal("turn_end"), metrics: turnMetricsSchema, version: count }),
  /** The record lost its end, as in a power cut. Of the entries so far, only the first `keep` stand. */
  place.extend({ type: z.literal("rewind"), keep: count }),
]);

export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>;
export type EntryOf<T extends TranscriptEntry["type"]> = Extract<TranscriptEntry, { type: T }>;
