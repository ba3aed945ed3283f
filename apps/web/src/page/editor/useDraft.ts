/** The scenario being edited, with its mirror and its undo. All of it outlives a reload and the tab. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import { produce } from "immer";
import { useUnsaved } from "../ui/drafts.js";
import { store, useStored } from "../ui/useStored.js";

const KEY = "draft scenario";
/** In characters of JSON. A browser stores about five million. */
const UNDO_SIZE = 1.5e6;

/** What undo or redo brings back: only the fields that differ, as most of a scenario is tables. */
interface Step {
  fields: Partial<Scenario>;
  mirror: boolean;
  revision: number;
  size: number;
}

interface History extends Pick<Step, "mirror" | "revision"> {
  scenario: Scenario;
  /** The revision that was opened, or last saved or downloaded. */
  kept: number;
  opened: number;
  past: Step[];
  future: Step[];
}

interface EditOptions {
  /** The change is undone together with the one before, as within one drag. */
  continues?: boolean;
  /** Turns the mirror on or off. */
  mirror?: boolean;
}

export type Edit = (change: (scenario: Scenario) => void, options?: EditOptions) => void;

export interface ScenarioDraft extends Pick<History, "scenario" | "mirror" | "opened"> {
  /** It differs from what was opened, saved or downloaded. */
  changed: boolean;
  edit: Edit;
  markKept(): void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
}

/** The step that leads back to `history` from `next`. */
function stepBack({ scenario, mirror, revision }: History, next: Partial<Scenario>): Step {
  const keys = (Object.keys(next) as (keyof Scenario)[]).filter(
    (key) => next[key] !== scenario[key],
  );
  const fields = Object.fromEntries(keys.map((key) => [key, scenario[key]]));
  return { fields, mirror, revision, size: JSON.stringify(fields).length };
}

function latest(steps: Step[]): Step[] {
  let size = 0;
  const tooOld = steps.findLastIndex((step) => {
    size += step.size;
    return size > UNDO_SIZE;
  });
  return steps.slice(Math.min(tooOld + 1, steps.length - 1));
}

function edited(old: History, scenario: Scenario, options: EditOptions): History {
  const { continues, mirror = old.mirror } = options;
  if (scenario === old.scenario && mirror === old.mirror) return old;
  const [step, last] = [stepBack(old, scenario), old.past.at(-1)];
  const past =
    continues && last
      ? old.past.with(-1, { ...last, fields: { ...step.fields, ...last.fields } })
      : latest([...old.past, step]);
  const revision = scenario === old.scenario ? old.revision : Math.random();
  return { ...old, scenario, mirror, revision, past, future: [] };
}

function travel(old: History, from: "past" | "future"): History {
  const step = old[from].at(-1);
  if (!step) return old;
  const to = from === "past" ? "future" : "past";
  return {
    ...old,
    scenario: { ...old.scenario, ...step.fields },
    mirror: step.mirror,
    revision: step.revision,
    [from]: old[from].slice(0, -1),
    [to]: [...old[to], stepBack(old, step.fields)],
  };
}

export function openDraft(scenario: Scenario): void {
  const fresh = { mirror: false, revision: 0, kept: 0, past: [], future: [] };
  store<History>(KEY, () => ({ ...fresh, scenario, opened: Date.now() }));
}

export function useDraft(): ScenarioDraft | undefined {
  const [history] = useStored<History>(KEY);
  const changed = history?.revision !== history?.kept;
  useUnsaved(KEY, changed);
  if (!history) return undefined;
  const update = (change: (old: History) => History): void =>
    store<History>(KEY, (old = history) => change(old));
  const traveller = (from: "past" | "future"): (() => void) | undefined =>
    history[from].length > 0 ? () => update((old) => travel(old, from)) : undefined;
  return {
    ...history,
    changed,
    edit: (change, options = {}) =>
      update((old) =>
        edited(
          old,
          produce(old.scenario, (draft) => void change(draft)),
          options,
        ),
      ),
    markKept: () => update((old) => ({ ...old, kept: history.revision })),
    undo: traveller("past"),
    redo: traveller("future"),
  };
}
