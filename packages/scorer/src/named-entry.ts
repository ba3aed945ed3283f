/** An entry as tables show it: what it is, what to call it, and what kind of row it gets. */
import { groupsOf, textHash } from "./collections.js";
import {
  type Entry,
  type EntryRef,
  entryKey,
  FIRST_PROMPT,
  isReferenceModel,
  type PlayerVersions,
} from "./result.js";
import { describeVariant } from "./variant.js";

const RANKED_AGENT = "pi";

export interface NamedEntry {
  /** Safe in a file name or URL, and the same in every folder. */
  id: string;
  /** The display name or the model, with whatever settings tell it from its namesakes. */
  name: string;
  model: string;
  entry: Entry;
  versions: PlayerVersions;
  /** Models on the standard agent are ranked together, those on other agents apart, and no others. */
  kind: "model" | "agent" | "variant" | "reference";
}

type FiledEntry = EntryRef & { entry: Entry };

/** Each setting in words; empty where it is not set. */
function settingWords(entry: Entry): string[] {
  const sampling = Object.entries(entry.sampling).map(([k, v]) => `${k} ${JSON.stringify(v)}`);
  return [
    entry.thinking === null ? "" : `thinking ${entry.thinking}`,
    entry.tool_mode === null ? "" : `${entry.tool_mode} tools`,
    entry.context_length === null ? "" : `context ${entry.context_length}`,
    sampling.sort().join(", "),
    entry.server === null ? "" : `on ${entry.server}`,
    entry.upstream ? `served by ${entry.upstream}` : "",
    entry.login ? `${entry.login} login` : "",
    entry.agent_version ? `version ${entry.agent_version}` : "",
    entry.agent_hash ? `code ${entry.agent_hash.slice(0, 7)}` : "",
    describeVariant(entry.variant),
    entry.submission ? `by ${entry.submission.by}` : "",
  ];
}

/** The settings that are set, in words. */
export function describeSettings(entry: Entry): string[] {
  return settingWords(entry).filter(Boolean);
}

function toNamedEntry(
  key: string,
  { model, entry, versions: { prompt, players } = {} }: FiledEntry,
): NamedEntry {
  const versions = { prompt: prompt ?? null, ...(players && { players }) };
  const plain = { name: entry.display_name ?? model, model, entry, versions };
  const slug = model.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const id = `${slug.slice(-60).replace(/^-|-$/g, "") || "model"}-${textHash(key)}`;
  if (isReferenceModel(model)) return { id, ...plain, kind: "reference" };
  const isRanked = entry.agent === RANKED_AGENT;
  const name = isRanked ? plain.name : `${plain.name} via ${entry.agent}`;
  const variant = describeVariant(entry.variant);
  if (variant) return { id, ...plain, name: `${name} [${variant}]`, kind: "variant" };
  return { id, ...plain, name, kind: isRanked ? "model" : "agent" };
}

function tellApart(namesakes: readonly NamedEntry[]): void {
  const labels = namesakes.map(({ model, entry, versions: { prompt, players } }) => [
    model,
    ...settingWords(entry),
    prompt === FIRST_PROMPT ? "first prompt" : "",
    `version ${players?.[model] ?? 1}`,
  ]);
  const differs = labels[0]?.map((first, at) => labels.some((label) => label[at] !== first));
  for (const [index, named] of namesakes.entries()) {
    const parts = labels[index]?.filter((part, at) => part !== "" && differs?.[at]) ?? [];
    if (parts.length > 0) named.name += ` (${parts.join(", ")})`;
  }
}

/** The entries among some players, by `entryKey`. The last display name given to an entry stands. */
export function nameEntries(players: Iterable<FiledEntry>): Map<string, NamedEntry> {
  const latest = new Map<string, FiledEntry>();
  for (const player of players) latest.set(entryKey(player), player);
  const entries = new Map([...latest].map(([key, player]) => [key, toNamedEntry(key, player)]));
  for (const namesakes of groupsOf(entries.values(), ({ name }) => name)) tellApart(namesakes);
  // One person's reruns of one model differ in nothing but their games.
  for (const reruns of groupsOf(entries.values(), ({ name }) => name)) {
    if (reruns.length > 1) for (const rerun of reruns) rerun.name += ` #${rerun.id.slice(-4)}`;
  }
  return entries;
}

export function nameEntry(player: FiledEntry): NamedEntry {
  return toNamedEntry(entryKey(player), player);
}
