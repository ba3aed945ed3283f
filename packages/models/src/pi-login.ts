/** The logins that the user has stored with pi, shared with any pi that runs at the same time. */
import type { Credential, CredentialStore } from "@earendil-works/pi-ai";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { piFile, readPiFile, resolvePiValue } from "./pi-files.js";

const loginsSchema = z.record(z.string(), z.looseObject({ type: z.string() }));
type Logins = Record<string, Credential | undefined>;

/** pi's own lock: a folder beside the file, stale after 30 s. */
const LOCK = {
  stale: 30_000,
  retries: { retries: 45, minTimeout: 20, maxTimeout: 1000, randomize: true },
  // The provider has already replaced the refresh token by then, so it must be saved all the same.
  onCompromised: () => {},
};

export function piLogins(env: NodeJS.ProcessEnv): CredentialStore {
  const path = piFile("auth.json", env);
  const load = (): Promise<Logins> => readPiFile(path, loginsSchema) as Promise<Logins>;

  async function locked<T>(work: () => Promise<T>): Promise<T> {
    const release = await lock(path, LOCK);
    try {
      return await work();
    } finally {
      await release().catch(() => {});
    }
  }

  // pi rewrites the file in place, so only under its lock is a broken file really broken.
  const read = (): Promise<Logins> => load().catch(() => locked(load));

  return {
    async read(provider) {
      const login = (await read())[provider];
      if (login?.type !== "api_key" || !login.key) return login;
      return { ...login, key: await resolvePiValue(login.key, { ...env, ...login.env }) };
    },
    list: async () =>
      Object.entries(await read()).flatMap(([providerId, login]) =>
        login ? { providerId, type: login.type } : [],
      ),
    modify: (provider, change) =>
      locked(async () => {
        const logins = await load();
        const next = await change(logins[provider]);
        if (next)
          await writeFileAtomic(path, JSON.stringify({ ...logins, [provider]: next }, null, 2));
        return next ?? logins[provider];
      }),
    delete: () => Promise.reject(new Error("Logins are removed with pi's /logout.")),
  };
}
