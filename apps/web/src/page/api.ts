/** Calls the app's server. */
import { CodedError } from "@lgeneral-bench/core";
import { useState } from "react";
import useSWR, { type SWRConfiguration, type SWRResponse } from "swr";
import useSWRImmutable from "swr/immutable";

export const LIVE_MS = 1000;
const IDLE_MS = 3000;

export async function call<T = unknown>(
  method: "GET" | "POST" | "PUT" | "DELETE",
  path: string,
  body?: unknown,
): Promise<T> {
  const init = {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new CodedError("offline", "The app is not answering. Start it again from the terminal.");
  });
  const value = await response.json();
  if (response.ok) return value;
  throw new CodedError(value.error.code, value.error.message);
}

const RETRYING: SWRConfiguration = {
  dedupingInterval: 100,
  onErrorRetry: (_error, _key, _config, retry) => void setTimeout(retry, 2 * LIVE_MS),
};

const get = <T>(path: string): Promise<T> => call<T>("GET", path);

/**
 * Reads `path`, and again for as long as the page shows it, since a terminal or a text editor may
 * change anything at any time. `busy` says when the data is changing, and is then read more often.
 */
export function useApi<T>(
  path: string,
  busy?: (data: T) => boolean,
  busyMs = LIVE_MS,
): SWRResponse<T, Error> {
  const { data } = useSWR<T>(path, null);
  const refreshInterval = data !== undefined && busy?.(data) ? busyMs : IDLE_MS;
  return useSWR<T, Error>(path, get, { ...RETRYING, refreshInterval });
}

/** Reads what can never change, unless `path` is null. */
export function useConstant<T>(path: string | null): SWRResponse<T, Error> {
  return useSWRImmutable<T, Error>(path, get, RETRYING);
}

export interface Task {
  busy: boolean;
  error: Error | undefined;
  /** Does the work, and keeps its error to show. */
  run(work: () => Promise<unknown>): void;
}

export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ busy: false, error: undefined });
  function run(work: () => Promise<unknown>): void {
    setState({ busy: true, error: undefined });
    work().then(
      () => setState({ busy: false, error: undefined }),
      (error: Error) => setState({ busy: false, error }),
    );
  }
  return { ...state, run };
}
