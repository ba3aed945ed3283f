/** What "changed" means on every page: a draft differs from what is saved, and is not lost unasked. */
import { errorCode, errorMessage } from "@lgeneral-bench/core";
import { Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { sameJson } from "../../merge.js";
import { Button } from "./buttons.js";
import { useInvalid } from "./invalid.js";
import { Badge } from "./states.js";
import { store, useStored } from "./useStored.js";

/** Stored drafts belong to an address, and the app's usual port may be taken when it next starts. */
const unsaved = new Set<string>();
addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/** Has the browser ask before the tab closes, on whichever page, until the draft is not `changed`. */
export function useUnsaved(key: string, changed: boolean): void {
  useEffect(() => {
    if (changed) unsaved.add(key);
    else unsaved.delete(key);
  }, [key, changed]);
}

interface Stored<T> {
  /** What was saved when the first change was made. */
  base?: T | undefined;
  value: T;
}

export interface FormDraft<T> extends Stored<T> {
  changed: boolean;
  /** Whether there is a saved one at all. */
  exists: boolean;
  /** Changes when the fields should forget what was typed in them. */
  generation: number;
  set(value: T): void;
  discard(): void;
}

/** `name` is undefined for the one that has not been saved yet. */
export function draftKey(kind: string, name: string | undefined): string {
  return `draft ${kind}/${name ?? ""}`;
}

export function startDraft<T>(key: string, value: T): void {
  store<Stored<T>>(key, () => ({ value }));
}

export function useHasDraft(key: string): boolean {
  return useStored(key)[0] !== undefined;
}

/** Until something is changed there is no copy: the form shows `saved`, and follows it. */
export function useFormDraft<T>(key: string, saved: T | undefined, blank: T): FormDraft<T> {
  const [draft, setDraft] = useStored<Stored<T>>(key);
  const [generation, setGeneration] = useState(0);
  const base = draft ? draft.base : saved;
  useUnsaved(key, draft !== undefined);
  return {
    base,
    value: draft?.value ?? saved ?? blank,
    changed: draft !== undefined,
    exists: saved !== undefined,
    generation,
    set: (value) => setDraft(sameJson(value, base) ? undefined : { base, value }),
    discard: () => {
      unsaved.delete(key);
      setDraft(undefined);
      setGeneration(generation + 1);
    },
  };
}

/** Saves, and if the server answers with the error `code`, asks whether to save all the same. */
export async function saveOrAsk<T>(
  code: string,
  question: string,
  save: (overwrite: boolean) => Promise<T>,
): Promise<T> {
  try {
    return await save(false);
  } catch (error) {
    if (errorCode(error) !== code || !confirm(`${errorMessage(error)} ${question}`)) throw error;
    return save(true);
  }
}

function SavedBadge({ saved }: { saved: boolean }): ReactElement {
  const good = useInvalid() === undefined && saved;
  return <Badge tone={good ? "good" : "warn"}>{good ? "saved" : "not saved"}</Badge>;
}

/** A form's title and state. `children` are its other buttons. */
export function FormHeading<T>({
  title,
  draft,
  note,
  children,
}: {
  title: string;
  draft: FormDraft<T>;
  note?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="heading">
      <h1>{title}</h1>
      <SavedBadge saved={draft.exists && !draft.changed} />
      {note}
      <div className="actions">
        {draft.changed && (
          <Button icon={Undo2} confirm="Discard your changes?" onClick={draft.discard}>
            Discard
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}
