/** One entry of a transcript. Whatever a model wrote is shown as text. */
import { memo, type ReactElement, type ReactNode, useState } from "react";
import type { TranscriptEntry } from "../../contract.js";
import { compact, duration, plural, words } from "../format.js";
import { Badge } from "../ui/states.js";
import { formatArguments } from "./formatCall.js";

/** A turn may hold megabytes of reasoning, which would bury its orders and take long to lay out. */
const SHOWN_LENGTH = 1200;
/** They would show the rest of a paragraph backwards. */
const DIRECTION_OVERRIDES = /[\u202d\u202e]/g;

function Folded({ summary, text }: { summary: string; text: string }): ReactElement {
  return (
    <details>
      <summary>{summary}</summary>
      <pre>{text}</pre>
    </details>
  );
}

/** The start of a long text, and the rest on request. */
function Clipped({ text: written }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const text = written.replace(DIRECTION_OVERRIDES, "");
  if (whole || text.length < 1.5 * SHOWN_LENGTH) return text;
  return (
    <>
      {text.slice(0, SHOWN_LENGTH).trimEnd()}…{" "}
      <button type="button" className="more" onClick={() => setWhole(true)}>
        Show all {compact(text.length)} characters
      </button>
    </>
  );
}

export const TranscriptItem = memo(function Entry({
  entry,
}: {
  entry: TranscriptEntry;
}): ReactNode {
  switch (entry.type) {
    case "system":
      return <Folded summary="System prompt" text={entry.text} />;
    case "message":
      return (
        <Folded
          summary={entry.kind === "opening" ? "What it was told" : "Reminder"}
          text={entry.text}
        />
      );
    case "reply":
      return (
        <div className="reply">
          <small>
            Reply · {duration(entry.seconds)} · {compact(entry.tokens.output)} tokens
            {entry.discarded && ` · not played: ${entry.discarded}`}
          </small>
          {entry.content.map((part, index) => (
            <p key={index} className={part.type}>
              <Clipped text={String(part.thinking ?? part.text)} />
            </p>
          ))}
        </div>
      );
    case "call":
      return (
        <pre className="call">
          <b>{entry.name}</b>
          <Clipped text={formatArguments(entry.arguments)} />
        </pre>
      );
    case "result":
      return entry.refusal ? (
        <div className="refusal">
          <Badge tone="bad">refused: {words(entry.refusal.code)}</Badge>
          <pre>{entry.text}</pre>
        </div>
      ) : (
        <Folded
          summary={
            entry.repeat
              ? "Answer to a repeated call"
              : entry.orders
                ? `${plural(entry.orders, "order")} accepted`
                : "Answer"
          }
          text={entry.text}
        />
      );
    case "notice":
      return (
        <p>
          <Badge tone="warn">{words(entry.code)}</Badge> {entry.message}
        </p>
      );
    case "turn_end": {
      const { ending, seconds, calls } = entry.metrics;
      const clean = ending === "end_turn" || ending === "game_over";
      return (
        <p>
          <Badge tone={clean ? "good" : "warn"}>
            {clean ? "clean ending" : `ended for it: ${words(ending)}`}
          </Badge>{" "}
          <small>
            {duration(seconds)} · {plural(calls, "call")}
          </small>
        </p>
      );
    }
    default:
      return null;
  }
});
