/** Keeps usage.jsonl, with each reply in it once, and adds up what a run's budget has to cover. */
import type { EntryOf } from "@lgeneral-bench/harness/transcript";
import { costOf, type Tokens, type Usage, usageSchema } from "@lgeneral-bench/scorer";
import { noTokens, USAGE_FORMAT } from "@lgeneral-bench/scorer/internal";
import { Charges, type RequestSize } from "../folder/charges.js";
import { LineReader } from "../folder/lines.js";
import { folderPaths } from "../folder/paths.js";
import type { PlannedGame } from "../plan/game.js";
import type { PlannedPlayer } from "../plan/player.js";
import type { Session } from "./session.js";

const GAME_ID = /"game":"([^"]*)"/;

export class Spending {
  readonly charges: Charges;
  private reader!: LineReader<Usage>;
  /** By the id of a result. */
  private covered = new Map<string, PlannedPlayer>();
  /** Of the games that are still owed. */
  private readonly logged = new Set<string>();
  /** In dollars: what was paid with no budget in force, or by another run of the same games. */
  private uncharged = 0;

  constructor(
    private readonly session: Session,
    private readonly players: readonly PlannedPlayer[],
  ) {
    this.charges = new Charges(session.dir, session.run, players);
  }

  /** The budget covers these games, whichever command has paid for them, and this run's checks. */
  cover(games: readonly PlannedGame[]): void {
    const sides = games.flatMap((game) => game.sides);
    const same =
      sides.length === this.covered.size && sides.every(({ id }) => this.covered.has(id));
    if (same && this.reader) return;
    this.covered = new Map(sides.map(({ id, player }) => [id, player]));
    const forget = (): void => {
      this.uncharged = 0;
    };
    forget();
    this.reader = new LineReader(folderPaths(this.session.dir).usage, usageSchema, forget);
  }

  /** In dollars, with all that is held for requests in flight. */
  used(): number {
    this.catchUp();
    return this.uncharged + this.charges.ended.all + this.charges.heldOutside([]);
  }

  /** `request` is the last of the requests that these lines sum up, if a budget has charged them. */
  logCheck(player: PlannedPlayer, replies: readonly Tokens[], request?: string): Promise<void> {
    const place = { time: new Date().toISOString(), game: null, turn: null, request };
    return this.log(replies.map((tokens) => this.line(player, { ...place, tokens })));
  }

  logReplies(
    game: PlannedGame,
    replies: readonly EntryOf<"reply">[],
    request?: string,
  ): Promise<void> {
    const lines = replies.flatMap(({ id, side, time, turn, tokens }) => {
      const own = game.sides.find(({ identity }) => identity.side === side);
      return own
        ? this.line(own.player, { time, game: own.id, turn, reply: id, request, tokens })
        : [];
    });
    return this.log(lines);
  }

  /** For what a server may have billed and did not report. */
  logEstimate(
    player: PlannedPlayer,
    place: Pick<Usage, "game" | "turn" | "request">,
    size: RequestSize,
  ): Promise<void> {
    const [time, tokens] = [new Date().toISOString(), { ...noTokens(), ...size }];
    return this.log([this.line(player, { time, ...place, tokens, estimated: true })]);
  }

  /** Logs those of a game's stored replies that a killed command had no time to. */
  async logMissing(game: PlannedGame, replies: readonly EntryOf<"reply">[]): Promise<void> {
    if (replies.length === 0) return;
    this.catchUp();
    await this.logReplies(
      game,
      replies.filter(({ id }) => !this.logged.has(id)),
    );
  }

  private line(
    { model, entry }: PlannedPlayer,
    reply: Omit<Usage, "format" | "run" | "model" | "server">,
  ): Usage {
    return { format: USAGE_FORMAT, run: this.session.run, model, server: entry.server, ...reply };
  }

  private async log(lines: readonly Usage[]): Promise<void> {
    if (lines.length > 0) await this.session.append(this.reader.path, lines);
  }

  /** A large folder has millions of lines, and parsing those of other games would take seconds. */
  private mayBeOurs(line: Buffer): boolean {
    const text = line.toString("latin1");
    const id = GAME_ID.exec(text)?.[1];
    return id === undefined || this.covered.has(id) || text.includes("\r");
  }

  private payerOf({ run, game, model, server }: Usage): PlannedPlayer | undefined {
    if (game !== null) return this.covered.get(game);
    if (run !== this.session.run) return undefined;
    return this.players.find((each) => each.model === model && each.entry.server === server);
  }

  /** A request is held before its usage is logged, so the charges are read last. */
  private catchUp(): void {
    const ours: [Usage, PlannedPlayer][] = [];
    for (const line of this.reader.read((bytes) => this.mayBeOurs(bytes))) {
      const payer = this.payerOf(line);
      if (payer) ours.push([line, payer]);
    }
    this.charges.refresh();
    for (const [{ game, reply, request, tokens }, { price }] of ours) {
      if (!request || !this.charges.has(request)) this.uncharged += costOf(tokens, price) ?? 0;
      if (game && reply && !this.session.results.isScored(game)) this.logged.add(reply);
    }
  }
}
