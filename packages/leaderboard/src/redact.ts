/** Takes out of results what must not be published: paths, addresses, keys, error texts, a secret seed. */
import type { Entry, GameResult } from "@lgeneral-bench/scorer";
import { trackOf } from "@lgeneral-bench/scorer/internal";
import { plainText } from "./document.js";

/** Folders from a root, a home or a drive, at the start of a name or after its provider. */
const FOLDERS = /(?<=^|[/\s=:])(?:\/|~\/|\.\.?[\\/]|[a-z]:[\\/]|\\\\)(?:.*[\\/])?/i;
const ADDRESSES = [
  /[a-z][a-z0-9+.-]{0,20}:\/\/\S*/gi,
  /\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?/g,
  /\[[0-9a-f]*:[0-9a-f:.]*\](?::\d+)?/gi,
  /\b(?:localhost|[\w.-]{1,200}\.(?:local|lan|internal|home\.arpa|ts\.net))\b(?::\d+)?/gi,
  /^[\w.-]+:\d{2,5}$/g,
];
const GENERATED = /^(fresh|battle|operations?)(\/\w+){1,3}$/;
/** The forms in which the large providers issue keys. */
const KEYS = /\b(?:sk-|xai-|hf_|gsk_|AIza)[\w-]{20,}/g;
/** Games on seeds above this are taken to be the secret ones, even if nothing else marks them. */
const LARGEST_PUBLIC_SEED = 10_000;
/** More than any run has seeds. */
const SEED_SPACING = 1e7;

/** Copies only if it must, and not by spreading, which would give each copy a shape of its own in V8. */
function changed<T extends object>(value: T, changes: Partial<T>): T {
  for (const key in changes) {
    if (changes[key] !== value[key]) return Object.assign({}, value, changes);
  }
  return value;
}

/** Gives each different value the next number, from 1. */
class Numbering<T> {
  private readonly numbers = new Map<T, number>();

  get size(): number {
    return this.numbers.size;
  }

  of(value: T): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size + 1);
    return this.numbers.get(value) ?? 0;
  }
}

/** Names that differ stay different, so that no two entries or scenarios become one. */
export class Redactor {
  private readonly names = new Map<string, string>();
  private readonly taken = new Map<string, number>();
  private readonly secrets = new Numbering<string>();
  private readonly firstSeeds = new Numbering<number>();

  constructor(private readonly concealSeeds: boolean) {}

  /** Whether any name or seed has been replaced. */
  get changedNames(): boolean {
    return this.taken.size > 0 || this.secrets.size > 0;
  }

  name(text: string): string {
    const known = this.names.get(text);
    if (known !== undefined) return known;
    const bare = ADDRESSES.reduce(
      (rest, address) => rest.replace(address, "(address)"),
      plainText(text),
    );
    let name = bare.replace(KEYS, "(key)").replace(FOLDERS, "…/");
    if (name !== text) {
      const count = (this.taken.get(name) ?? 0) + 1;
      this.taken.set(name, count);
      if (count > 1) name += ` ${count}`;
    }
    this.names.set(text, name);
    return name;
  }

  result(result: GameResult): GameResult {
    const { opponent, error, served_model } = result;
    const redacted = changed(result, {
      model: this.name(result.model),
      scenario: this.scenario(result.scenario),
      entry: this.entry(result.entry),
      opponent: changed(opponent, {
        model: this.name(opponent.model),
        entry: opponent.entry && this.entry(opponent.entry),
      }),
      served_model: served_model && this.name(served_model),
      // A server's own words may hold anything: an address, an account, part of a key.
      error: error && { code: error.code, message: "" },
    });
    return this.isSecret(result) ? this.conceal(redacted) : redacted;
  }

  /** But for a generated scenario's, a name with more than a collection before it is a path. */
  private scenario(name: string): string {
    // The site knows Panzer General's scenarios by their folder, and holds back their records.
    const unfree = /[\\/]pg[\\/]([^\\/]+)$/.exec(name);
    if (unfree) return `pg/${this.name(`./${unfree[1]}`)}`;
    if (GENERATED.test(name)) return name;
    const isPath = /\\|\/.*\/|\/.*\.json$/.test(name);
    return this.name(isPath && !FOLDERS.test(name) ? `./${name}` : name);
  }

  private entry(entry: Entry): Entry {
    return changed(entry, {
      server: entry.server && this.name(entry.server),
      agent: this.name(entry.agent),
      display_name: entry.display_name && this.name(entry.display_name),
    });
  }

  private isSecret({ seed, first_seed = 1 }: GameResult): boolean {
    return this.concealSeeds && (first_seed !== 1 || seed > LARGEST_PUBLIC_SEED);
  }

  /** Ids, and a generated arena's name and hash, all follow from the seed, so they go as well. */
  private conceal(result: GameResult): GameResult {
    const { first_seed = result.seed, versions } = result;
    const standIn = -SEED_SPACING * this.firstSeeds.of(first_seed);
    const track = trackOf(result);
    return changed(result, {
      id: `secret-${this.secrets.of(result.id)}`,
      record: undefined,
      run: undefined,
      scenario: track?.scenario ?? `secret scenario ${this.secrets.of(result.scenario)}`,
      seed: standIn + result.seed - first_seed,
      first_seed: standIn,
      versions:
        track && !track.generated
          ? versions
          : { ...versions, scenario: `secret-${this.secrets.of(versions.scenario)}` },
    });
  }
}
