import type { ComponentChildren, JSX } from 'preact';
import type { Finding, Report } from '../runtime/generated/protocol.ts';
import { Icon } from './icon.tsx';
import { circumstances, counted, headline, REASONS } from './wording.ts';

interface VerdictProps {
  report: Report;
  /** The findings that have not been accepted. */
  open: Finding[];
  children?: ComponentChildren;
}

/** A longer list of unchecked parts starts folded. */
const UNFOLDED = 3;

export function Verdict({ report, open, children }: VerdictProps): JSX.Element {
  const { unchecked, notes } = report;
  const tone = open.length === 0 ? 'good' : open.every(({ minor }) => minor) ? 'warn' : 'bad';
  return (
    <section class={`card notice verdict ${tone}`} aria-label="Verdict">
      <Icon name={open.length === 0 ? 'match' : 'alert'} />
      <div class="stack grow">
        <h2>{headline(report, open)}</h2>
        <p class="muted small">{circumstances(report)}</p>
        {children}
        {unchecked.length > 0 && (
          <details class="caveats unchecked small" open={unchecked.length <= UNFOLDED}>
            <summary>{counted(unchecked.length, 'part')} not checked</summary>
            <ul>
              {unchecked.map(({ selector, reason }, at) => (
                <li key={at}>
                  <code>{selector}</code> {REASONS[reason]}
                </li>
              ))}
            </ul>
          </details>
        )}
        {notes.map((note) => (
          <p key={note} class="caveats small">
            {note}
          </p>
        ))}
      </div>
    </section>
  );
}
