/** A model's turn: what it was told, what it thought, what it called and what was refused. */
import type { ReplayView } from "@lgeneral-bench/board";
import { type ReactElement, useEffect, useMemo, useRef } from "react";
import type { TranscriptEntry } from "../../contract.js";
import { Entry } from "./Entry.js";
import { entryAt, splitTurns, turnAt } from "./turns.js";

export function Conversation({
  entries,
  view,
}: {
  entries: TranscriptEntry[];
  view: ReplayView;
}): ReactElement {
  const { step, viewer } = view.position;
  const turns = useMemo(() => splitTurns(entries), [entries]);
  const turn = turnAt(turns, viewer, step);
  const current = turn ? entryAt(turn, step) : -1;
  const system = entries.find((entry) => entry.type === "system" && entry.side === turn?.side);

  const list = useRef<HTMLDivElement>(null);
  const following = step === view.record.steps.length ? turn?.entries.length : undefined;
  const mark = `${turn?.step} ${current} ${following}`;
  useEffect(() => {
    const box = list.current;
    if (!box || !mark) return;
    const entry = box.querySelector<HTMLElement>("[aria-current=true]");
    const top = following ? box.scrollHeight : entry ? entry.offsetTop - box.clientHeight / 2 : 0;
    box.scrollTo({ top });
  }, [mark, following]);

  return (
    <div ref={list} className="panel-body conversation">
      {turn ? (
        <h2>
          {turn.turn === 0 ? "Deployment" : `Turn ${turn.turn}`} ·{" "}
          {view.catalogue.sideName(turn.side)}
        </h2>
      ) : (
        <p className="muted">The model has not moved yet. Press ↓ for the next turn.</p>
      )}
      {system && turn === turns[0] && <Entry entry={system} />}
      {turn?.entries.map((entry, index) => (
        <div key={`${turn.step} ${index}`} aria-current={index === current}>
          <Entry entry={entry} />
        </div>
      ))}
    </div>
  );
}
