/** What is known of a model before a run: its price, its server, and its past games. Nothing is sent. */

import { loadPrices } from "@lgeneral-bench/models";
import {
  allModelNames,
  findServer,
  LOCAL_SERVER,
  parseModelName,
  providerOf,
} from "@lgeneral-bench/models/internal";
import { gamesAtOnce, readServers, type Server, serversPath } from "@lgeneral-bench/models/servers";
import { unknownName } from "@lgeneral-bench/scenarios/internal";
import {
  costOf,
  type Division,
  type GameResult,
  type NamedEntry,
  type PriceTable,
} from "@lgeneral-bench/scorer";
import {
  costOfGame,
  type EntryResults,
  sumGames,
  turnFigures,
} from "@lgeneral-bench/scorer/internal";
import { assumedTurn, sumKnown } from "../folder/run-status.js";
import { BOTS, referenceName } from "../plan/player.js";

/** Until a model has played a turn, it is taken to write this fast, after a wait for each of two calls. */
export const ASSUMED_TOKENS_PER_SECOND = 50;
const ASSUMED_WAIT_SECONDS = 4;

export interface QuotedEntry {
  name: string;
  /** Its latest entry in the folder, if it has played. */
  entry: NamedEntry | undefined;
  gamesAtOnce: number;
  /** That entry's games on a protocol, from the division that it played last. */
  past(protocol: string): GameResult[];
  /** The dollars and seconds of a turn, from its games on that protocol, or else on any, or else assumed. */
  turn(protocol: string): { dollars: number | null; seconds: number; measured: boolean };
}

type Played = EntryResults & { protocol: string | null };

function lastPlayed({ results }: EntryResults): number {
  return results.reduce((last, { ended_at }) => Math.max(last, Date.parse(ended_at)), 0);
}

/** The latest first. A game that a turn limit cut short, or a model's game against another, is no guide. */
export function playedMembers(divisions: readonly Division[]): Played[] {
  return divisions
    .filter(
      ({ ladder, conditions }) =>
        ladder && (ladder.scale || conditions.opponent === ladder.opponent),
    )
    .flatMap(({ members, conditions }) =>
      members.map((member) => ({ ...member, protocol: conditions.protocol })),
    )
    .filter(({ shipped }) => !shipped)
    .sort((a, b) => lastPlayed(b) - lastPlayed(a));
}

interface Resolved {
  model: string;
  thinking: string | null;
  gamesAtOnce: number;
}

async function resolve(
  name: string,
  known: NamedEntry | undefined,
  servers: readonly Server[],
): Promise<Resolved> {
  const reference = referenceName(known?.model ?? name);
  if (reference) return { model: reference, thinking: null, gamesAtOnce: 1 };
  if (known) {
    const { model, entry } = known;
    // Its server may have been named for one command only, and an agent of the user's own has none.
    const server = await findServer(entry.server ?? "", servers).catch(() => undefined);
    return { model, thinking: entry.thinking, gamesAtOnce: server ? gamesAtOnce(server) : 1 };
  }
  if (!name.includes("/")) throw unknownName("model", name, [...BOTS, ...(await allModelNames())]);
  const { provider, id, thinking = null } = parseModelName(name);
  // `run` gets this server from --base-url, and no address is needed to price its games.
  if (provider === LOCAL_SERVER && !servers.some((server) => server.name === provider))
    return { model: `${provider}/${id}`, thinking, gamesAtOnce: 1 };
  const server = await findServer(provider, servers);
  return { model: `${providerOf(server)}/${id}`, thinking, gamesAtOnce: gamesAtOnce(server) };
}

/** A model's bare name means the entry that does not think, as it does for `run`. */
function isNamed({ id, name, model, entry, kind }: NamedEntry, wanted: string): boolean {
  const thinks = entry.thinking !== null && entry.thinking !== "off";
  if (wanted === model) return kind !== "variant" && !thinks;
  const withLevel = kind !== "variant" && wanted === `${model}:${entry.thinking}`;
  return withLevel || [id, name, entry.display_name].includes(wanted);
}

function measuredTurn(
  games: readonly GameResult[],
  prices: PriceTable,
): ReturnType<QuotedEntry["turn"]> | undefined {
  const totals = sumGames(games.map(({ metrics }) => metrics));
  if (totals.turns === 0) return undefined;
  const dollars = sumKnown(games.map((game) => costOfGame(game, prices)));
  const seconds = turnFigures(totals).seconds_per_turn ?? 0;
  return { dollars: dollars === null ? null : dollars / totals.turns, seconds, measured: true };
}

export async function describeCandidate(
  name: string,
  played: readonly Played[],
  dir: string,
): Promise<QuotedEntry> {
  const entry = played.find(({ named }) => isNamed(named, name))?.named;
  const own = played.filter(({ named }) => named.id === entry?.id);
  const { model, thinking, gamesAtOnce } = await resolve(
    name,
    entry,
    await readServers(serversPath()),
  );
  const prices = await loadPrices([model], { dir });
  const tokens = assumedTurn({ thinking });
  const assumed = referenceName(model)
    ? { dollars: 0, seconds: 0, measured: true }
    : {
        dollars: costOf(tokens, prices[model]),
        seconds: ASSUMED_WAIT_SECONDS + tokens.output / ASSUMED_TOKENS_PER_SECOND,
        measured: false,
      };
  const past = (protocol: string): GameResult[] =>
    own.find((each) => each.protocol === protocol)?.results ?? [];
  const anywhere = measuredTurn(
    own.flatMap(({ results }) => results),
    prices,
  );
  const turn: QuotedEntry["turn"] = (protocol) =>
    measuredTurn(past(protocol), prices) ?? anywhere ?? assumed;
  return { name, entry, gamesAtOnce, past, turn };
}
