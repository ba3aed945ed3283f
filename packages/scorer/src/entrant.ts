/** An entry as tables show it: what it is, what to call it, and what kind of row it gets. */
import { groupsOf, shortHash } from "./collections.js";
import { type Entry, entryKey, type GameResult, isReferenceModel } from "./result.js";

const RANKED_AGENT = "pi";

export interface Entrant {
  /** Safe in a file name or URL, and the same in every folder. */
  id: string;
  /** The display name or the model, with whatever settings tell it from its namesakes. */
  name: string;
  model: string;
  entry: Entry;
  /** Models on the standard agent are ranked together, and those on other agents apart. */
  kind: "model" | "agent" | "reference";
}

type Player = Pick<GameResult, "model" | "entry">;

/** Each setting in words; empty where it is not set. */
export function describeSettings(entry: Entry): string[] {
  const sampling = Object.entries(entry.sampling).map(([k, v]) => `${k} ${JSON.stringify(v)}`);
  return [
    entry.thinking === null ? "" : `thinking ${entry.thinking}`,
    entry.tool_mode === null ? "" : `${entry.tool_mode} tools`,
    entry.context_length === null ? "" : `context ${entry.context_length}`,
    sampling.sort().join(", "),
    entry.server === null ? "" : `on ${entry.server}`,
    entry.submission ? `by ${entry.submission.by}` : "",
  ];
}

function toEntrant(key: string, { model, entry }: Player): Entrant {
  const plain = { name: entry.display_name ?? model, model, entry };
  const slug = model.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const id = `${slug.slice(-60).replace(/^-|-$/g, "") || "model"}-${shortHash(key)}`;
  if (isReferenceModel(model)) return { id, ...plain, kind: "reference" };
  if (entry.agent === RANKED_AGENT) return { id, ...plain, kind: "model" };
  return { id, ...plain, name: `${plain.name} via ${entry.agent}`, kind: "agent" };
}

function tellApart(namesakes: readonly Entrant[]): void {
  const labels = namesakes.map(({ model, entry }) => [model, ...describeSettings(entry)]);
  const differs = labels[0]?.map((first, at) => labels.some((label) => label[at] !== first));
  for (const [index, entrant] of namesakes.entries()) {
    const parts = labels[index]?.filter((part, at) => part !== "" && differs?.[at]) ?? [];
    if (parts.length > 0) entrant.name += ` (${parts.join(", ")})`;
  }
}

/** The entrants among some players, by `entryKey`. The last display name given to an entry stands. */
export function nameEntrants(players: Iterable<Player>): Map<string, Entrant> {
  const latest = new Map<string, Player>();
  for (const player of players) latest.set(entryKey(player.model, player.entry), player);
  const entrants = new Map([...latest].map(([key, player]) => [key, toEntrant(key, player)]));
  for (const namesakes of groupsOf(entrants.values(), ({ name }) => name)) tellApart(namesakes);
  // One person's reruns of one model differ in nothing but their games.
  for (const reruns of groupsOf(entrants.values(), ({ name }) => name)) {
    if (reruns.length > 1) for (const rerun of reruns) rerun.name += ` #${rerun.id.slice(-4)}`;
  }
  return entrants;
}

export function entrantOf(player: Player): Entrant {
  return toEntrant(entryKey(player.model, player.entry), player);
}
