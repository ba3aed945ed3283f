/** State that outlives its page, a reload and its tab. All of a browser's tabs share it. */
import { tryParse } from "@lgeneral-bench/core";
import { useSyncExternalStore } from "react";

/** A drag changes a large draft many times a second. */
const WRITE_DELAY_MS = 300;

const values = new Map<string, unknown>();
const unwritten = new Set<string>();
const listeners = new Set<() => void>();

function read(key: string): unknown {
  if (!values.has(key)) values.set(key, tryParse(localStorage.getItem(key) ?? ""));
  return values.get(key);
}

function write(): void {
  for (const key of unwritten) {
    localStorage.removeItem(key);
    try {
      if (values.get(key) !== undefined) localStorage.setItem(key, JSON.stringify(values.get(key)));
    } catch {
      // Too large to store. It lives as long as the tab, which asks before it closes on a draft.
    }
  }
  unwritten.clear();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

addEventListener("pagehide", write);
addEventListener("storage", ({ key }) => {
  if (key !== null) values.delete(key);
  for (const listener of listeners) listener();
});

/** `change` is given the latest value, and returns undefined to forget it. */
export function store<T>(key: string, change: (old: T | undefined) => T | undefined): void {
  values.set(key, change(read(key) as T | undefined));
  if (unwritten.size === 0) setTimeout(write, WRITE_DELAY_MS);
  unwritten.add(key);
  for (const listener of listeners) listener();
}

export function useStored<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const value = useSyncExternalStore(subscribe, () => read(key) as T | undefined);
  return [value, (next) => store(key, () => next)];
}
