/**
 * A run's charges.jsonl. Under a budget, a request is written here at the most that it can cost
 * before it is sent, and again once its cost is known. So whatever becomes of the command that sent
 * it, and however many commands share the run, the file never says less than the server's bill.
 */
import { costOf } from "@lgeneral-bench/scorer";
import { type Price, priceAt, tokensSchema } from "@lgeneral-bench/scorer/internal";
import { z } from "zod";
import { LineReader } from "./lines.js";
import { runPaths } from "./paths.js";
import { RUN_FORMAT } from "./run-files.js";

const count = z.int().min(0);
const sizeSchema = z.object({ input: count, output: count });
export type RequestSize = z.infer<typeof sizeSchema>;

const request = z.object({
  format: z.literal(RUN_FORMAT),
  id: z.string(),
  model: z.string(),
  /** Null for the check before a run. */
  game: z.string().nullable(),
});

/** How much the model is known to have written, and whether the request gave a whole reply. */
const outcome = { written: count, whole: z.boolean() };

const chargeLineSchema = z.discriminatedUnion("state", [
  /** `by` is the command that sends it. `dollars` is set aside even if `most` costs less. */
  request.extend({
    state: z.literal("held"),
    by: z.string(),
    most: sizeSchema,
    dollars: z.number(),
  }),
  request.extend({ state: z.literal("reported"), tokens: tokensSchema, ...outcome }),
  /** The server gave no counts. Without a budget nothing limits a request, so `most` is our count. */
  request.extend({ state: z.literal("unreported"), most: sizeSchema, ...outcome }),
]);
export type ChargeLine = z.infer<typeof chargeLineSchema>;
type HeldLine = Extract<ChargeLine, { state: "held" }>;

/** In dollars, with no cache hit, and as if all of the prompt were written to the cache. */
export function worstCost({ input, output }: RequestSize, price: Price): number {
  const rates = priceAt(price, input);
  return (input * Math.max(rates.input, rates.cache_write ?? 0) + output * rates.output) / 1e6;
}

/** What a model's requests have been like. */
export interface Habits {
  /** The most output of one request. */
  longest: number;
  /** The dearest request that cost more than its bound, as where a server ignores the output limit. */
  overrun: number;
  /** Its last whole reply came with no counts. */
  silent: boolean;
  /** A request of a game has ended. */
  tried: boolean;
}

export class Charges {
  /** In dollars, of the requests that have ended: all, and those that no game's tokens show. */
  readonly ended = { all: 0, unreported: 0, checks: 0 };
  /** Requests in flight, and those that a dead command left so, by id. */
  readonly held = new Map<string, HeldLine & { cost: number }>();
  readonly path: string;
  private readonly ids = new Set<string>();
  private readonly habits = new Map<string, Habits>();
  private readonly reader: LineReader<ChargeLine>;

  constructor(
    dir: string,
    run: string,
    private readonly players: readonly { model: string; price: Price | null }[],
  ) {
    this.path = runPaths(dir, run).charges;
    this.reader = new LineReader(this.path, chargeLineSchema);
  }

  /** Takes in the lines that were added since the last call. */
  refresh(): this {
    for (const line of this.reader.read()) this.add(line);
    return this;
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  habitsOf(model: string): Habits {
    const habits = this.habits.get(model) ?? {
      longest: 0,
      overrun: 0,
      silent: false,
      tried: false,
    };
    this.habits.set(model, habits);
    return habits;
  }

  /** In dollars, what is held by commands other than these. */
  heldOutside(commands: readonly string[]): number {
    let sum = 0;
    for (const { by, cost } of this.held.values()) if (!commands.includes(by)) sum += cost;
    return sum;
  }

  private add(line: ChargeLine): void {
    const price = this.players.find(({ model }) => model === line.model)?.price;
    const costOfSize = (size: RequestSize): number => (price ? worstCost(size, price) : 0);
    this.ids.add(line.id);
    if (line.state === "held") {
      this.held.set(line.id, { ...line, cost: Math.max(line.dollars, costOfSize(line.most)) });
      return;
    }
    const hold = this.held.get(line.id);
    this.held.delete(line.id);
    const cost =
      line.state === "reported"
        ? (costOf(line.tokens, price) ?? 0)
        : Math.max(costOfSize(line.most), hold?.dollars ?? 0);
    this.ended.all += cost;
    if (line.state === "unreported") this.ended.unreported += cost;
    else if (line.game === null) this.ended.checks += cost;

    const habits = this.habitsOf(line.model);
    habits.longest = Math.max(habits.longest, line.written);
    habits.tried ||= line.game !== null;
    if (line.whole) habits.silent = line.state === "unreported";
    if (
      hold &&
      cost > Math.max(costOfSize(hold.most), line.state === "reported" ? 0 : hold.dollars)
    )
      habits.overrun = Math.max(habits.overrun, cost);
  }
}
