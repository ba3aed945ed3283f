/** Labelled form controls. An empty one has the value `undefined`. */
import { type ReactElement, type ReactNode, useId, useRef, useState } from "react";
import { useFlaw } from "./invalid.js";

interface FieldProps<T> {
  label: string;
  value: T | undefined;
  onChange(value: T | undefined): void;
  /** Says what an empty field means. */
  placeholder?: string;
  wide?: boolean;
}

function Field({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean | undefined;
  children(id: string): ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <div className={wide ? "field wide" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function TextField(
  props: FieldProps<string> & { suggestions?: readonly string[] },
): ReactElement {
  const { value = "", onChange, placeholder, suggestions } = props;
  return (
    <Field {...props}>
      {(id) => (
        <>
          <input
            id={id}
            value={value}
            placeholder={placeholder}
            list={suggestions && `${id}-list`}
            spellCheck={false}
            autoComplete="off"
            onChange={(event) => onChange(event.target.value || undefined)}
          />
          {suggestions && (
            <datalist id={`${id}-list`}>
              {[...new Set(suggestions)].map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export interface NumberRange {
  /** 0 unless given; null for none. */
  min?: number | null;
  max?: number;
  /** Without it, only whole numbers are taken. */
  step?: "any";
}

function describeRange({ min = 0, max, step }: NumberRange): string {
  const kind = step ? "a number" : "a whole number";
  if (min === null) return kind;
  return max === undefined ? `${kind}, ${min} or more` : `${kind} from ${min} to ${max}`;
}

/**
 * What cannot be used stays as it was typed, and makes the page invalid. The owner then keeps the
 * value that it had before, not the 2 that typing 2.5 passes through.
 */
export function NumberField(
  props: FieldProps<number> & NumberRange & { required?: boolean },
): ReactElement {
  const { label, value, onChange, placeholder, min = 0, max, step, required } = props;
  const [typed, setTyped] = useState<{ text: string; valid: boolean }>();
  const before = useRef(value);
  const flaw = typed?.valid === false ? `must be ${describeRange(props)}` : undefined;
  useFlaw(flaw && `${label} ${flaw}.`);
  return (
    <Field {...props}>
      {(id) => (
        <>
          <input
            id={id}
            type="number"
            {...{ min: min ?? undefined, max, step, placeholder, required }}
            value={typed?.text ?? value ?? ""}
            aria-invalid={flaw !== undefined}
            aria-describedby={flaw && `${id}-flaw`}
            onFocus={() => {
              before.current = value;
            }}
            onBlur={() => typed?.valid && setTyped(undefined)}
            // `onChange` misses text that is no number at all.
            onInput={({ currentTarget: { value: text, validity, valueAsNumber } }) => {
              setTyped({ text, valid: validity.valid });
              const next = text === "" ? undefined : valueAsNumber;
              onChange(validity.valid ? next : before.current);
            }}
          />
          {flaw && (
            <small id={`${id}-flaw`} className="flaw">
              It {flaw}.
            </small>
          )}
        </>
      )}
    </Field>
  );
}

export type Option<T extends string> = T | { value: T; label: string };

/** With a `placeholder`, nothing may be chosen. A value that is not among the options is kept. */
export function SelectField<T extends string>(
  props: FieldProps<T> & { options: readonly Option<T>[] },
): ReactElement {
  const { value, onChange, placeholder } = props;
  const options = props.options.map((each) =>
    typeof each === "string" ? { value: each, label: each } : each,
  );
  if (value !== undefined && !options.some((each) => each.value === value))
    options.push({ value, label: value });
  return (
    <Field {...props}>
      {(id) => (
        <select
          id={id}
          value={value ?? ""}
          onChange={(event) => onChange((event.target.value || undefined) as T | undefined)}
        >
          {placeholder !== undefined && <option value="">{placeholder}</option>}
          {options.map((each) => (
            <option key={each.value} value={each.value}>
              {each.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean | undefined;
  onChange(value: boolean): void;
}): ReactElement {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={value ?? false}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}

interface CheckListProps<T> {
  label: string;
  options: readonly T[];
  value: readonly T[];
  onChange(value: T[]): void;
}

export function CheckList<T extends string>({
  label,
  options,
  value,
  onChange,
}: CheckListProps<T>): ReactElement {
  return (
    <fieldset className="field whole">
      <legend>{label}</legend>
      <div className="checks">
        {options.map((option) => (
          <CheckField
            key={option}
            label={option.replaceAll("_", " ")}
            value={value.includes(option)}
            onChange={(on) =>
              onChange(options.filter((each) => (each === option ? on : value.includes(each))))
            }
          />
        ))}
      </div>
    </fieldset>
  );
}

/** Spreads into a field, to show and change one key of an object. */
export function binder<T>(
  object: T,
  onChange: (object: T) => void,
): <K extends keyof T>(key: K) => { value: T[K]; onChange(value: T[K] | undefined): void } {
  return (key) => ({
    value: object[key],
    onChange: (value) => onChange({ ...object, [key]: value }),
  });
}

/** A group of settings in which nothing is set is left out. */
export function unlessEmpty<T extends object>(settings: T): T | undefined {
  return Object.values(settings).some((value) => value !== undefined) ? settings : undefined;
}

/** Fields that few need. They stay open while any of their `settings` is set. */
export function FoldedFields({
  title,
  settings,
  children,
}: {
  title: string;
  settings: object;
  children: ReactNode;
}): ReactElement {
  const isSet = unlessEmpty(settings) !== undefined;
  const [open, setOpen] = useState(isSet);
  return (
    <details
      className="whole"
      open={open || isSet}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{title}</summary>
      {children}
    </details>
  );
}
