/** A model's turns: what it was told, what it thought, what it called and what was refused. */
import type { ReplayView } from "@lgeneral-bench/board";
import { SPECTATOR } from "@lgeneral-bench/client";
import { type ReactElement, useLayoutEffect, useMemo, useRef } from "react";
import type { TranscriptEntry } from "../../contract.js";
import { TranscriptItem } from "./Entry.js";
import { entryAt, splitTurns } from "./turns.js";

/** A reader who is this near the end is taken to be following it. */
const END_SLACK_PX = 40;

interface ConversationProps {
  entries: TranscriptEntry[];
  view: ReplayView;
  /** Shows every turn so far, since a whole turn may pass between two looks at a live game. */
  following: boolean;
}

export function ConversationView({ entries, view, following }: ConversationProps): ReactElement {
  const { step, viewer } = view.position;
  const all = useMemo(() => splitTurns(entries), [entries]);
  // What a model is told holds all its units, so another side's view has none of it.
  const turns = all.filter(({ side }) => viewer === SPECTATOR || side === viewer);
  const shown = following ? turns : turns.filter((turn) => turn.step <= step).slice(-1);
  const last = shown.at(-1);
  const current = last && !following ? last.entries[entryAt(last, step)] : undefined;

  const list = useRef<HTMLDivElement>(null);
  /** Where the end was when the list was last drawn. */
  const end = useRef(0);
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    const atEnd = box.scrollTop >= end.current - END_SLACK_PX;
    end.current = following ? box.scrollHeight - box.clientHeight : 0;
    if (following && atEnd) box.scrollTop = end.current;
  });
  const turnStep = last?.step;
  useLayoutEffect(() => {
    const box = list.current;
    if (!box || following || turnStep === undefined) return;
    const entry = current && box.querySelector<HTMLElement>("[aria-current=true]");
    box.scrollTop = entry ? entry.offsetTop - box.clientHeight / 2 : 0;
  }, [following, turnStep, current]);

  return (
    <div ref={list} className="panel-body conversation">
      {shown.length === 0 && (
        <p className="muted">
          {turns.length === 0
            ? `${view.catalogue.sideName(viewer)} cannot see what the model is told or thinks. Choose another view to read it.`
            : "The model has not moved yet. Press ↓ for the next turn."}
        </p>
      )}
      {shown.map((turn) => (
        <section key={`${turn.turn} ${turn.side}`}>
          <h2>
            {turn.turn === 0 ? "Deployment" : `Turn ${turn.turn}`} ·{" "}
            {view.catalogue.sideName(turn.side)}
          </h2>
          {turn.entries.map((entry, index) => (
            <div key={index} aria-current={entry === current}>
              <TranscriptItem entry={entry} />
            </div>
          ))}
        </section>
      ))}
    </div>
  );
}
