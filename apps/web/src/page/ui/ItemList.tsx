/** A list in a form, whose items can be added, changed and removed. */
import { Plus, Trash2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "./buttons.js";

interface ItemListProps<T> {
  /** What one item is called. */
  noun: string;
  items: readonly T[];
  onChange(items: T[]): void;
  blank: T;
  children(item: T, onChange: (item: T) => void): ReactNode;
}

export function ItemList<T>({
  noun,
  items,
  onChange,
  blank,
  children,
}: ItemListProps<T>): ReactElement {
  // An item keeps its key, and so what is being typed in it, when one above it is removed.
  const [removed, setRemoved] = useState<number[]>([]);
  const keys = [...Array(items.length + removed.length).keys()].filter(
    (key) => !removed.includes(key),
  );
  function remove(index: number): void {
    setRemoved([...removed, keys[index] as number]);
    onChange(items.toSpliced(index, 1));
  }
  return (
    <div className="items">
      {items.map((item, index) => (
        <fieldset key={keys[index]} className="item" aria-label={`${noun} ${index + 1}`}>
          <div className="fields">
            {children(item, (changed) => onChange(items.with(index, changed)))}
          </div>
          <Button icon={Trash2} label={`Remove ${noun}`} onClick={() => remove(index)} />
        </fieldset>
      ))}
      <Button icon={Plus} onClick={() => onChange([...items, blank])}>
        Add {noun}
      </Button>
    </div>
  );
}
