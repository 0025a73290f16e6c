import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface FieldProps<Value> {
  label: string;
  value: Value | undefined;
  /** What holds while the field is empty. */
  placeholder: string;
  onChange(value: Value | undefined): void;
}

interface Limits {
  min?: number;
  max?: number;
  whole?: boolean;
}

/** What is being typed is kept apart, so that news from the session cannot overwrite it. */
function Field({
  label,
  value,
  placeholder,
  onChange,
  min,
  max,
  whole,
  numeric,
}: FieldProps<string> & Limits & { numeric?: boolean }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  function onInput({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    setTyped(currentTarget.value);
    if (currentTarget.validity.valid) onChange(currentTarget.value.trim() || undefined);
  }
  const kind = numeric ? ({ type: 'number', min, max, step: whole ? 1 : 'any' } as const) : { spellcheck: false };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...kind}
        value={typed ?? value ?? ''}
        placeholder={placeholder}
        onInput={onInput}
        onChange={({ currentTarget }) => currentTarget.reportValidity()}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

export const TextField = (props: FieldProps<string>): JSX.Element => <Field {...props} />;

export function NumberField({ value, onChange, ...rest }: FieldProps<number> & Limits): JSX.Element {
  const parse = (text: string | undefined): void => onChange(text === undefined ? undefined : Number(text));
  return <Field {...rest} numeric value={value?.toString()} onChange={parse} />;
}

interface SwitchProps {
  label: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, on, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="row">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
