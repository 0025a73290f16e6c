// Takes files that are chosen, dropped or pasted.
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { FileButton } from '../../js/game/file-button.tsx';
import { useFileIntake } from '../../js/ui/file-intake.ts';
import { Icon } from '../../js/ui/icon.tsx';

interface IntakeProps {
  id: string;
  accept: string;
  multiple?: boolean;
  /** What to drop, such as "a report". */
  wanted: string;
  formats: string;
  busy: boolean;
  /** There is a result under it, which needs the room. */
  compact: boolean;
  take(file: File, ...more: File[]): void;
  children?: ComponentChildren;
}

export function Intake({ wanted, formats, busy, compact, take, children, ...input }: IntakeProps): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const dragging = useFileIntake(root, take);
  return (
    <div ref={root} class={`intake drop-zone ${compact ? 'row wrap' : 'empty'}`}>
      <Icon name="upload" />
      <h2>Drop {wanted} here</h2>
      <p class={`muted ${compact ? 'grow' : ''}`}>{formats}</p>
      <FileButton {...input} disabled={busy} onChosen={take}>
        {input.multiple ? 'Choose files' : 'Choose a file'}
      </FileButton>
      {children}
      {dragging && !busy && (
        <div class="drop-cover empty">
          <Icon name="upload" />
          <h2>Drop to open</h2>
        </div>
      )}
    </div>
  );
}
