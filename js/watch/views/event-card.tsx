import type { JSX } from 'preact';
import { Icon } from '../../ui/icon.tsx';
import type { RecordedEvent } from '../recording.ts';
import { Clip } from './clip.tsx';
import { clock, span } from './wording.ts';

interface EventCardProps {
  event: RecordedEvent;
  /** Absent where nothing can be remembered. */
  onIntended?(event: RecordedEvent, intended: boolean): void;
}

export const toneOf = ({ kind, intended }: RecordedEvent): string =>
  intended ? '' : kind === 'marked' ? 'warn' : 'bad';

export function EventCard({ event, onIntended }: EventCardProps): JSX.Element {
  const { id, kind, diagnosis, evidence, clues, intended, trimmed } = event;
  return (
    <li id={`event-${id}`} class="card stack event" data-kind={kind} data-ongoing={event.ongoing}>
      <div class="row">
        <h3 class={`tag ${toneOf(event)}`}>{diagnosis.title}</h3>
        <span class="grow muted small when">{span(event)}</span>
      </div>
      <Clip event={event} />
      {trimmed && <p class="muted small">The rest of this clip made room for later ones.</p>}
      <p>{evidence}</p>
      {clues.length > 0 && (
        <details class="causes clues" open>
          <summary>What happened near it</summary>
          <ul>
            {clues.map(({ time, text }) => (
              <li key={text}>
                <span class="muted">{clock(time, 1)}</span> {text}
              </li>
            ))}
          </ul>
        </details>
      )}
      {diagnosis.causes.length > 0 && (
        <details class="causes">
          <summary>Likely causes</summary>
          <ul>
            {diagnosis.causes.map((cause) => (
              <li key={cause}>{cause}</li>
            ))}
          </ul>
        </details>
      )}
      {onIntended && kind !== 'marked' && (
        <div class="row">
          <button type="button" onClick={() => onIntended(event, !intended)}>
            <Icon name={intended ? 'undo' : 'check'} />
            {intended ? 'Report this again' : 'This is intended'}
          </button>
        </div>
      )}
    </li>
  );
}
