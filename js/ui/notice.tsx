import type { ComponentChildren, JSX } from 'preact';
import type { ErrorCode, Failure } from '../runtime/generated/protocol.ts';
import { Icon, IconButton } from './icon.tsx';

const HEADINGS: Record<ErrorCode, string> = {
  'bad-picture': 'That picture cannot be used',
  'bad-options': 'Something needs correcting',
  'bad-model': 'That model cannot be used',
  'too-large': 'That is too large',
  'not-comparable': 'These cannot be compared',
  unscriptable: 'This tab cannot be checked',
  'access-lapsed': 'Access to this tab is needed',
  navigated: 'The page changed',
  unreachable: 'The page did not load',
  'capture-failed': 'The page could not be captured',
  cancelled: 'Cancelled',
  internal: 'Something went wrong',
};

interface NoticeProps {
  onDismiss?(): void;
  children?: ComponentChildren;
}

export function FailureNotice({ failure, onDismiss, children }: NoticeProps & { failure: Failure }): JSX.Element {
  return (
    <div class="card notice warn" role="alert">
      <Icon name="alert" />
      <div class="stack grow">
        <h2>{HEADINGS[failure.code]}</h2>
        <p>{failure.message}</p>
        {failure.code === 'internal' && <p class="muted">The page is as it was, and nothing is lost. Try again.</p>}
        {children}
      </div>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

export function Remark({ onDismiss, children }: NoticeProps): JSX.Element {
  return (
    <div class="card notice remark" role="status">
      <Icon name="info" />
      <p class="grow">{children}</p>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
