/** The scenario being edited, with undo. It outlives a reload and a visit to another page. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import { produce } from "immer";
import { useEffect, useState } from "react";

const KEY = "editor-draft";
const UNDO_STEPS = 200;

interface History {
  past: Scenario[];
  present: Scenario | undefined;
  future: Scenario[];
}

/** With `continues`, the change is undone together with the one before, as within one drag. */
export type Edit = (change: (scenario: Scenario) => void, continues?: boolean) => void;

export interface Draft {
  scenario: Scenario | undefined;
  edit: Edit;
  replace(scenario: Scenario): void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
}

function advance({ past, present }: History, next: Scenario, continues: boolean): History {
  return {
    past: continues || !present ? past : [...past.slice(-UNDO_STEPS), present],
    present: next,
    future: [],
  };
}

export function useDraft(): Draft {
  const [history, setHistory] = useState<History>(() => ({
    past: [],
    present: JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? undefined,
    future: [],
  }));
  const { past, present, future } = history;
  useEffect(() => {
    if (present) sessionStorage.setItem(KEY, JSON.stringify(present));
  }, [present]);
  const [previous, [next]] = [past.at(-1), future];
  return {
    scenario: present,
    edit: (change, continues = false) =>
      setHistory((old) =>
        old.present
          ? advance(
              old,
              produce(old.present, (draft) => void change(draft)),
              continues,
            )
          : old,
      ),
    replace: (scenario) => setHistory((old) => advance(old, scenario, false)),
    undo:
      previous &&
      present &&
      (() =>
        setHistory({ past: past.slice(0, -1), present: previous, future: [present, ...future] })),
    redo:
      next &&
      present &&
      (() => setHistory({ past: [...past, present], present: next, future: future.slice(1) })),
  };
}
