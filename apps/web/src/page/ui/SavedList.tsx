/** The saved suites or servers beside a form, and the address that says which one is open. */
import type { ReactElement, ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { draftKey, useHasDraft } from "./drafts.js";
import { Badge } from "./states.js";

/** `?name=` is a new one. Undefined if the address names none. */
export interface Opened {
  name: string | undefined;
}

export function useOpened(): [Opened | undefined, (opened: Opened | undefined) => void] {
  const [query, setQuery] = useSearchParams();
  const name = query.get("name");
  return [
    name === null ? undefined : { name: name || undefined },
    (next) => setQuery(next ? { name: next.name ?? "" } : {}, { replace: true }),
  ];
}

interface ItemProps {
  kind: "suite" | "server";
  name?: string | undefined;
  detail?: string | undefined;
  opened: Opened | undefined;
}

function Item({ kind, name, detail, opened }: ItemProps): ReactNode {
  const changed = useHasDraft(draftKey(kind, name));
  const current = opened !== undefined && opened.name === name;
  if (name === undefined && !changed) return null;
  return (
    <Link href={`/${kind}s?${new URLSearchParams({ name: name ?? "" })}`} aria-current={current}>
      <span className="spread">
        <b>{name ?? `New ${kind}`}</b>
        {changed && <Badge tone="warn">draft</Badge>}
      </span>
      {detail && <small>{detail}</small>}
    </Link>
  );
}

interface SavedListProps extends Pick<ItemProps, "kind" | "opened"> {
  label: string;
  items: Pick<ItemProps, "name" | "detail">[];
  /** The buttons above the list. */
  children: ReactNode;
}

export function SavedList({ label, items, children, ...shared }: SavedListProps): ReactElement {
  return (
    <nav className="side-list" aria-label={label}>
      <div className="actions">{children}</div>
      <Item {...shared} />
      {items.map((item) => (
        <Item key={item.name} {...shared} {...item} />
      ))}
    </nav>
  );
}
