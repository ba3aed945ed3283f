/** Keeps keys and addresses out of what is stored and printed. Servers do echo both. */

/** Shorter keys are placeholders, such as "x" or "none", and replacing them would garble the text. */
const SHORTEST_SECRET = 6;

export function redactSecrets(text: string, secrets: Iterable<string>): string {
  let clean = text;
  for (const secret of secrets) {
    if (secret.length < SHORTEST_SECRET) continue;
    const forms = [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)];
    for (const form of forms) clean = clean.replaceAll(form, "[key]");
  }
  return clean;
}

/** Results are published, and the address of the user's own machine is no part of them. */
export function redactAddress(text: string, baseUrl: string): string {
  const { host, hostname } = URL.parse(baseUrl) ?? {};
  const named = host && hostname ? [host, ...(hostname.includes(".") ? [hostname] : [])] : [];
  return named
    .reduce((clean, name) => clean.replaceAll(name, "[server]"), text)
    .replace(/(ECONN[A-Z]+|E[A-Z]+UNREACH|ETIMEDOUT|ENOTFOUND|EAI_AGAIN) [^\s,)]+/g, "$1");
}
