// A recording, finished or not. Its styles are in watch.css and game.css.
import type { ComponentChildren, JSX } from 'preact';
import { Icon } from '../../ui/icon.tsx';
import { counted } from '../../ui/wording.ts';
import { glitchesOf, type RecordedEvent, type Recording } from '../recording.ts';
import { EventCard, toneOf } from './event-card.tsx';
import { BLIND_SPOTS, clock, extent, factsOf, headline, span } from './wording.ts';

interface RecordingViewProps {
  recording: Recording;

  latestFirst?: boolean;
  onIntended?(event: RecordedEvent, intended: boolean): void;
  /** Shown under the timeline. */
  children?: ComponentChildren;
}

function Timeline({ recording: { events, seconds } }: { recording: Recording }): JSX.Element {
  const length = Math.max(seconds, 1, ...events.map(({ end }) => end));
  const percent = (time: number) => `${((100 * time) / length).toFixed(2)}%`;
  return (
    <nav class="timeline" aria-label="Timeline">
      <div class="track">
        {events.map((event) => (
          <a
            key={event.id}
            class={toneOf(event)}
            href={`#event-${event.id}`}
            title={`${event.diagnosis.title} at ${span(event)}`}
            style={{ left: percent(event.start), width: percent(event.end - event.start) }}
          >
            {event.diagnosis.title}
          </a>
        ))}
      </div>
      <div class="row muted small">
        <span class="grow">0:00</span>
        {clock(length)}
      </div>
    </nav>
  );
}

export function Facts({ recording }: { recording: Recording }): JSX.Element {
  return (
    <dl class="facts small">
      {factsOf(recording).flatMap(([name, value]) => [<dt key={name}>{name}</dt>, <dd key={`${name}:`}>{value}</dd>])}
    </dl>
  );
}

export function RecordingView({ recording, latestFirst, onIntended, children }: RecordingViewProps): JSX.Element {
  const glitches = glitchesOf(recording);
  const intended = recording.events.filter((event) => event.intended);
  const tone = glitches.length > 0 ? 'bad' : recording.frames > 0 ? 'good' : 'warn';
  const cards = (events: RecordedEvent[]) => (
    <ul class="findings">
      {(latestFirst ? events.toReversed() : events).map((event) => (
        <EventCard key={event.id} event={event} onIntended={onIntended} />
      ))}
    </ul>
  );
  return (
    <div class="stack recording">
      <section class={`card notice verdict ${tone}`} aria-label="Recording">
        <Icon name={tone === 'good' ? 'match' : 'alert'} />
        <div class="stack grow">
          <h2 aria-live="polite">{headline(recording)}</h2>
          <p class="muted small extent">{extent(recording)}</p>
          <Timeline recording={recording} />
          {tone === 'good' && <p class="muted small">{BLIND_SPOTS}</p>}
          {tone === 'warn' && <p class="muted small">A WebGL game shows its frames only while it is drawing.</p>}
          {recording.unchecked.length > 0 && (
            <details class="caveats unchecked small" open>
              <summary>Not checked</summary>
              <ul>
                {recording.unchecked.map((text) => (
                  <li key={text}>{text}</li>
                ))}
              </ul>
            </details>
          )}
        </div>
      </section>
      {children}
      {cards(glitches)}
      {intended.length > 0 && (
        <details class="intended">
          <summary>{counted(intended.length, 'intended event')}</summary>
          {cards(intended)}
        </details>
      )}
    </div>
  );
}
