/** Keeps keys and addresses out of what is stored and printed. Servers do echo both. */
import { isRecord } from "@lgeneral-bench/core";

/** Shorter keys are placeholders, such as "x" or "none", and replacing them would garble the text. */
const SHORTEST_SECRET = 6;
const WORD_LENGTH = 12;

export function redactSecrets(text: string, secrets: Iterable<string>): string {
  return [...secrets]
    .flatMap(formsOf)
    .reduce((clean, form) => clean.replaceAll(form, "[key]"), text);
}

/** Results are published, and the address of the user's own machine is no part of them. */
export function redactAddress(text: string, baseUrl: string): string {
  const { host, hostname } = URL.parse(baseUrl) ?? {};
  const named = host && hostname ? [host, ...(hostname.includes(".") ? [hostname] : [])] : [];
  return named
    .reduce((clean, name) => clean.replaceAll(name, "[server]"), text)
    .replace(/(ECONN[A-Z]+|E[A-Z]+UNREACH|ETIMEDOUT|ENOTFOUND|EAI_AGAIN) [^\s,)]+/g, "$1");
}

/** Those that are looked for in a model's own words, which a placeholder such as "ollama" would garble. */
export function realKeys(secrets: string[]): string[] {
  return secrets.filter(
    (secret) => secret.length >= WORD_LENGTH || (/\d/.test(secret) && /\D/.test(secret)),
  );
}

/** A copy of plain JSON with the secrets taken out of every string in it, the names of fields too. */
export function redactDeep<T>(value: T, secrets: string[]): T {
  if (secrets.length === 0) return value;
  return JSON.parse(JSON.stringify(value), (_, inner) => {
    if (typeof inner === "string") return redactSecrets(inner, secrets);
    if (!isRecord(inner)) return inner;
    return Object.fromEntries(
      Object.entries(inner).map(([name, field]) => [redactSecrets(name, secrets), field]),
    );
  });
}

/** Passes text on as it arrives, but holds back an end that may be the start of a key. */
export class StreamRedactor {
  private held = "";

  constructor(
    private readonly keys: string[],
    private readonly show: (text: string) => void,
  ) {}

  write(piece: string): void {
    const text = redactSecrets(this.held + piece, this.keys);
    const starts = this.keys.flatMap(formsOf).map((form) => startOfPart(text, form));
    const safe = Math.min(text.length, ...starts);
    this.held = text.slice(safe);
    if (safe > 0) this.show(text.slice(0, safe));
  }

  /** A stream that was cut may have ended in the middle of a key. */
  end(): void {
    if (this.held) this.show(this.held.length < SHORTEST_SECRET ? this.held : "[key]");
  }
}

/** Where `text` ends with the first part of `whole`; its length if it does not. */
function startOfPart(text: string, whole: string): number {
  let at = Math.max(0, text.length - whole.length);
  while (at < text.length && !whole.startsWith(text.slice(at))) at++;
  return at;
}

function formsOf(secret: string): string[] {
  if (secret.length < SHORTEST_SECRET) return [];
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)];
}
