import type { JSX } from 'preact';
import { Icon } from '../ui/icon.tsx';
import { FileButton } from './file-button.tsx';

interface ModelSettingsProps {
  /** Of the user's own model, if one is in use. */
  name: string | undefined;
  busy: boolean;
  onChosen(file: File): void;
  onReset(): void;
}

export function ModelSettings({ name, busy, onChosen, onReset }: ModelSettingsProps): JSX.Element {
  return (
    <section class="card stack" aria-label="Model">
      <h2>Model: {name ?? 'the shipped one'}</h2>
      <p class="muted small">
        A model fine-tuned on your own game knows its art. It is kept in this browser, and used in every tab.
      </p>
      <div class="row wrap">
        <FileButton id="model-file" accept=".onnx" disabled={busy} onChosen={onChosen}>
          <Icon name="upload" />
          Load an ONNX model
        </FileButton>
        {name !== undefined && (
          <button type="button" class="quiet" disabled={busy} onClick={onReset}>
            <Icon name="undo" />
            Use the shipped model
          </button>
        )}
      </div>
    </section>
  );
}
