/** Calls the app's server. */
import { CodedError } from "@lgeneral-bench/core";
import { useState } from "react";
import useSWR, { type SWRResponse } from "swr";

export const LIVE_MS = 1000;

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

/** Reads `path`, unless it is null, and again every `refreshMs`. After an error it keeps trying. */
export function useApi<T>(
  path: string | null,
  refreshMs: number | ((data: T | undefined) => number) = 0,
): SWRResponse<T, Error> {
  return useSWR<T, Error>(path, (key: string) => call<T>("GET", key), {
    refreshInterval: refreshMs,
    dedupingInterval: 100,
    onErrorRetry: (_error, _key, _config, retry) => void setTimeout(retry, 2 * LIVE_MS),
  });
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
