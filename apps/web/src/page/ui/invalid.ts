/** What "invalid" means on every page: a field holds something that cannot be used as typed. */
import { CodedError } from "@lgeneral-bench/core";
import { useId, useLayoutEffect, useSyncExternalStore } from "react";

/** By field. */
const flaws = new Map<string, string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function firstFlaw(): string | undefined {
  return flaws.values().next().value;
}

/** Holds the page invalid for as long as there is a `message`. */
export function useFlaw(message: string | undefined): void {
  const id = useId();
  useLayoutEffect(() => {
    if (message === undefined) return undefined;
    flaws.set(id, message);
    for (const listener of listeners) listener();
    return () => {
      flaws.delete(id);
      for (const listener of listeners) listener();
    };
  }, [id, message]);
}

/** Why the page is invalid, if it is. */
export function useInvalid(): string | undefined {
  return useSyncExternalStore(subscribe, firstFlaw);
}

export function showFlaw(): void {
  document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
}

/** Call it before acting on what a form holds. */
export function requireValid(): void {
  const message = firstFlaw();
  if (message === undefined) return;
  showFlaw();
  throw new CodedError("invalid_form", message);
}
