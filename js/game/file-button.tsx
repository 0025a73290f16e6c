import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface FileButtonProps {
  id: string;
  accept: string;
  multiple?: boolean;
  disabled: boolean;
  onChosen(file: File, ...more: File[]): void;
  children: ComponentChildren;
}

export function FileButton({ disabled, onChosen, children, ...attributes }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const [file, ...more] = currentTarget.files ?? [];
    if (file) onChosen(file, ...more);
    // Or choosing the same file again would do nothing.
    currentTarget.value = '';
  }
  return (
    <>
      <input ref={input} type="file" hidden onChange={onChange} {...attributes} />
      <button type="button" disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </button>
    </>
  );
}
