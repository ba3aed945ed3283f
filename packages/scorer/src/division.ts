/**
 * Sorts results into divisions: the games that may share a table. They have the same protocol,
 * rules, prompt, opponent, limits, first seed and scenario content.
 */
import { type Group, groupBy, groupsOf, textHash } from "./collections.js";
import { type NamedEntry, nameEntries, nameEntry } from "./named-entry.js";
import { latestResults } from "./parse.js";
import {
  DEFAULT_FIRST_SEED,
  findProtocol,
  PROTOCOLS,
  type Protocol,
  TABLE_SEEDS,
} from "./protocol.js";
import { shippedResults } from "./reference.js";
import { entryKey, type GameResult, isReferenceModel, type Limits, opponentOf } from "./result.js";

/** What all games of a division have in common. */
export interface Conditions {
  id: string;
  /** Null for games on scenarios of the user's choice. */
  protocol: string | null;
  protocol_version: number | null;
  rules: number;
  prompt: string | null;
  /** A hash of the scenarios' hashes. */
  content: string;
  opponent: string;
  opponent_is_model: boolean;
  /** Of each built-in opponent that is past its first. */
  opponent_versions?: Record<string, number>;
  limits: Limits;
  first_seed: number;
}

export interface EntryResults {
  named: NamedEntry;
  /** One for each game attempted, scored or not. */
  results: GameResult[];
  /** The games are those that ship with the scorer. */
  shipped: boolean;
}

export interface Division {
  conditions: Conditions;
  /** The protocol whose tables apply; null if there is none, or a turn limit cuts its games short. */
  ladder: Protocol | null;
  members: EntryResults[];
}

/** A scenario hash for each slot. */
type Content = Map<string, string>;

/** Members whose games agree on the content of every slot that they share. */
interface Edition {
  content: Content;
  members: EntryResults[];
}

/** A place in a division that has one scenario content. */
function slotOf(result: GameResult): string {
  const { track, scenario, side, seed, opponent, level } = result;
  const slot = `${track ?? scenario}\n${side}\n${track === null ? opponent.aggression : ""}`;
  if (level !== undefined) return `${slot}\n${seed}\n${level}\n${result.first_seed}`;
  return result.protocol === "fresh" ? `${slot}\n${seed}` : slot;
}

/** Equal for the games of two members that are played on the same ground with the same dice. */
export function gameKey(result: GameResult): string {
  return `${slotOf(result)}\n${result.seed}`;
}

/** On a scale, the opponent goes with the level, and tells no entries apart. */
function settingKey({ protocol, versions, opponent, limits, level }: GameResult): string {
  const against = level === undefined ? entryKey(opponent) : "";
  const { turns, turn_seconds } = limits;
  return [protocol, versions.protocol, versions.rules, against, turns, turn_seconds].join("\n");
}

/** One entry's games, split where it has played a slot again with new content. */
function editionsOf(named: NamedEntry, results: readonly GameResult[], shipped = false): Edition[] {
  const slots = [...groupBy(results, slotOf)].map(([slot, games]) => ({
    slot,
    contents: groupsOf(games, ({ versions }) => versions.scenario),
  }));
  const count = slots.reduce((most, { contents }) => Math.max(most, contents.length), 0);
  return Array.from({ length: count }, (_, index) => {
    const content: Content = new Map();
    const games = slots.flatMap(({ slot, contents }) => {
      const played = contents[Math.min(index, contents.length - 1)] as Group<GameResult>;
      content.set(slot, played[0].versions.scenario);
      return latestResults(played, ({ seed }) => String(seed));
    });
    return { content, members: [{ named, results: games, shipped }] };
  });
}

function agree(a: Content, b: Content): boolean {
  for (const [slot, hash] of b) if ((a.get(slot) ?? hash) !== hash) return false;
  return true;
}

function join(into: Edition, other: Edition): void {
  for (const [slot, hash] of other.content) into.content.set(slot, hash);
  into.members.push(...other.members);
}

function merge(editions: readonly Edition[]): Edition[] {
  const merged: Edition[] = [];
  for (const edition of editions) {
    const match = merged.find(({ content }) => agree(content, edition.content));
    if (match) join(match, edition);
    else merged.push({ content: new Map(edition.content), members: [...edition.members] });
  }
  return merged;
}

/** Reference players read no prompt, so they join every edition that they agree with. */
function editionsByPrompt(editions: readonly Edition[]): Edition[] {
  const isReference = ({ members }: Edition): boolean => members[0]?.named.kind === "reference";
  const promptOf = ({ members }: Edition): unknown => members[0]?.results[0]?.versions.prompt;
  const models = editions.filter((edition) => !isReference(edition));
  const merged = groupsOf(models, promptOf).flatMap(merge);
  const alone = merge(editions.filter(isReference))
    .reverse()
    .filter((references) => {
      const hosts = merged.filter(
        (host) =>
          agree(host.content, references.content) &&
          !host.members.some((member) => member.named.kind === "reference"),
      );
      for (const host of hosts) join(host, references);
      return hosts.length === 0;
    });
  return [...merged, ...alone];
}

function shippedEditions(protocol: Protocol | undefined, setting: string | null): Edition[] {
  const results = protocol ? shippedResults(protocol) : [];
  const matching = results.filter((result) => setting === null || settingKey(result) === setting);
  const byModel = groupsOf(matching, ({ model }) => model);
  return merge(byModel.flatMap((games) => editionsOf(nameEntry(games[0]), games, true)));
}

function toDivision({ content, members }: Edition, firstSeed: number, opponent: string): Division {
  // Models come before reference players, so the first game has the prompt if any has.
  const sample = members[0]?.results[0] as GameResult;
  const { protocol, versions, limits } = sample;
  const known = findProtocol(protocol);
  const players = known?.scale ? undefined : sample.opponent.versions?.players;
  // On a scale each entry has games of its own, and the protocol's version stands for them all.
  const contentHash = textHash(
    known?.scale ? `${known.name} ${versions.protocol}` : [...content].sort().join(),
  );
  return {
    conditions: {
      id: textHash([settingKey(sample), versions.prompt, contentHash, firstSeed].join()),
      protocol,
      protocol_version: versions.protocol,
      rules: versions.rules,
      prompt: versions.prompt,
      content: contentHash,
      opponent: known?.scale ? known.opponent : opponent,
      opponent_is_model: !isReferenceModel(sample.opponent.model),
      ...(players && { opponent_versions: players }),
      limits,
      first_seed: firstSeed,
    },
    ladder: known && limits.turns === null ? known : null,
    members,
  };
}

/** A game that was first played for another `--seed` is not played again, so it serves here too. */
function membersFromSeed(members: readonly EntryResults[], firstSeed: number): EntryResults[] {
  return members.flatMap((member) => {
    const results = member.results.filter(
      (result) =>
        firstSeedOf(result) === firstSeed ||
        (result.level === undefined &&
          result.seed >= firstSeed &&
          result.seed < firstSeed + TABLE_SEEDS.full.arena),
    );
    const belongs =
      results.some((result) => firstSeedOf(result) === firstSeed) ||
      [0, TABLE_SEEDS.quick.arena - 1].every((at) =>
        results.some((r) => r.seed === firstSeed + at),
      );
    return belongs ? [{ ...member, results }] : [];
  });
}

function firstSeedOf(result: GameResult): number {
  return result.protocol === null ? 0 : (result.first_seed ?? DEFAULT_FIRST_SEED);
}

function divisionsOfSetting(
  results: Group<GameResult>,
  entries: Map<string, NamedEntry>,
): Division[] {
  const [sample] = results;
  const { model, entry } = sample.opponent;
  const opponent = entry ? (entries.get(entryKey(opponentOf(sample)))?.name ?? model) : model;
  const editions = [...groupBy(results, entryKey)].flatMap(([key, games]) =>
    editionsOf(entries.get(key) as NamedEntry, games),
  );
  const shipped = shippedEditions(findProtocol(sample.protocol), settingKey(sample));
  return editionsByPrompt(editions).flatMap((edition) => {
    const played = edition.members.flatMap((member) => member.results);
    const firstSeeds = [...new Set(played.map(firstSeedOf))];
    for (const references of shipped) {
      if (agree(edition.content, references.content)) join(edition, references);
    }
    return firstSeeds.map((seed) =>
      toDivision({ ...edition, members: membersFromSeed(edition.members, seed) }, seed, opponent),
    );
  });
}

function lastPlayed({ members }: Division): string {
  let last = "";
  for (const { results } of members) {
    for (const { ended_at } of results) if (ended_at > last) last = ended_at;
  }
  return last;
}

/** Ladders first, in the order of the protocols and against the protocol's own opponent first. */
function prominence({ ladder, conditions }: Division): number {
  const protocols = Object.values(PROTOCOLS);
  if (!ladder) return 2 * protocols.length;
  const own = conditions.opponent === ladder.opponent;
  return protocols.indexOf(ladder) + (own ? 0 : protocols.length);
}

/** The games that count: one attempt of each, and no dry run. */
export function countedResults(attempts: Iterable<GameResult>): GameResult[] {
  return latestResults(attempts).filter((result) => !result.dry_run);
}

/** The entries of some games, opposing models included, by `entryKey`. */
export function entriesOf(results: readonly GameResult[]): Map<string, NamedEntry> {
  const opponents = results
    .map(opponentOf)
    .flatMap(({ model, entry, versions }) => (entry ? [{ model, entry, versions }] : []));
  return nameEntries([...opponents, ...results]);
}

/** With no games at all, the default protocol's reference players stand alone. */
export function splitDivisions(attempts: Iterable<GameResult>): Division[] {
  const results = countedResults(attempts);
  if (results.length === 0) {
    const { open } = PROTOCOLS;
    return shippedEditions(open, null).map((e) => toDivision(e, DEFAULT_FIRST_SEED, open.opponent));
  }
  const entries = entriesOf(results);
  return groupsOf(results, settingKey)
    .flatMap((games) => divisionsOfSetting(games, entries))
    .map((division) => ({ division, order: prominence(division), last: lastPlayed(division) }))
    .sort((a, b) => a.order - b.order || b.last.localeCompare(a.last))
    .map(({ division }) => division);
}
