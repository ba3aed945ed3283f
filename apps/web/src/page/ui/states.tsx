/** What a page shows while it has nothing, waits, or has failed. */
import { Clock, Hexagon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Note } from "../../contract.js";
import { withoutFlags } from "../format.js";

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactElement {
  return (
    <div className="empty">
      <Hexagon />
      <h2>{title}</h2>
      <div>{children}</div>
    </div>
  );
}

export function ErrorNote({ error }: { error: { message: string } | undefined | null }): ReactNode {
  return (
    error && (
      <p className="problem" role="alert">
        <TriangleAlert />
        <span>{withoutFlags(error.message)}</span>
      </p>
    )
  );
}

/** A fault, or a reason to wait. */
export function NoteLine({ note }: { note: Note | null }): ReactNode {
  if (!note || note.fault) return <ErrorNote error={note && { message: note.text }} />;
  return (
    <output className="problem calm">
      <Clock />
      <span>{withoutFlags(note.text)}</span>
    </output>
  );
}

/** Stands in for data that has not come. */
export function Waiting({ error, what }: { error: Error | undefined; what: string }): ReactElement {
  if (!error) return <output className="empty loading">Loading {what}…</output>;
  return (
    <Empty title={`Could not load ${what}`}>
      <ErrorNote error={error} />
    </Empty>
  );
}

export type Tone = "good" | "warn" | "bad" | "live" | "plain";

export function Badge({
  tone = "plain",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}
