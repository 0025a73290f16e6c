import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

/** Text by media type. */
export type Clipping = Record<string, string>;

const CONFIRMATION_MS = 1500;

/** Through the copy event, because DevTools denies its panels `navigator.clipboard`. */
function copy(clipping: Clipping): boolean {
  const fill = (event: ClipboardEvent): void => {
    for (const [type, text] of Object.entries(clipping)) event.clipboardData?.setData(type, text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

interface CopyButtonProps {
  icon: IconName;
  label: string;
  title: string;
  clipping(): Clipping | Promise<Clipping>;
}

export function CopyButton({ icon, label, title, clipping }: CopyButtonProps): JSX.Element {
  const [copied, setCopied] = useState(false);
  async function onClick(): Promise<void> {
    setCopied(copy(await clipping()));
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }
  return (
    <button type="button" class="quiet small" title={title} aria-label={title} onClick={onClick}>
      <Icon name={copied ? 'check' : icon} />
      {copied ? 'Copied' : label}
    </button>
  );
}
