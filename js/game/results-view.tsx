import type { JSX } from 'preact';
import { Icon } from '../ui/icon.tsx';
import { counted } from '../ui/wording.ts';
import { FrameCard } from './frame-card.tsx';
import type { CheckedFrame, Results } from './results.ts';

/** More clean frames than this are folded away. */
const UNFOLDED = 3;

function wording({ frames, unchecked }: Results, glitched: number): { tone: string; headline: string } {
  const several = frames.length > 1;
  if (glitched > 0) return { tone: 'bad', headline: several ? `${glitched} of ${frames.length} glitched` : 'Glitched' };
  if (frames.length > 0) return { tone: 'good', headline: several ? `All ${frames.length} clean` : 'Clean' };
  return { tone: 'warn', headline: unchecked.length > 0 ? 'Nothing was checked' : 'No canvas found' };
}

function Cards({ frames }: { frames: CheckedFrame[] }): JSX.Element {
  return (
    <ul class="findings">
      {frames.map((frame, at) => (
        <FrameCard key={at} {...frame} />
      ))}
    </ul>
  );
}

export function ResultsView({ results, time }: { results: Results; time: Date }): JSX.Element {
  const { frames, unchecked } = results;
  const glitched = frames.filter(({ verdict }) => verdict.glitch);
  const clean = frames.filter(({ verdict }) => !verdict.glitch);
  const { tone, headline } = wording(results, glitched.length);
  const folded = clean.length > UNFOLDED;
  return (
    <>
      <section class={`card notice verdict ${tone}`} aria-label="Verdict" role="status">
        <Icon name={tone === 'good' ? 'match' : 'alert'} />
        <div class="stack grow">
          <h2>{headline}</h2>
          <p class="muted small">
            {frames.length + unchecked.length > 0
              ? `${counted(frames.length, 'still frame')}, checked at ${time.toLocaleTimeString()}`
              : 'Start the game first, or use Pick to mark where it is.'}
          </p>
          {tone === 'good' && (
            <p class="muted small">
              The built-in model is best at noise, colour blocks, mirrors and borders, and misses most other glitches.
            </p>
          )}
          {unchecked.length > 0 && (
            <details class="caveats unchecked small" open>
              <summary>{counted(unchecked.length, 'part')} not checked</summary>
              <ul>
                {unchecked.map(({ name, reason }, at) => (
                  <li key={at}>
                    <code>{name}</code>: {reason}
                  </li>
                ))}
              </ul>
            </details>
          )}
        </div>
      </section>
      <Cards frames={folded ? glitched : [...glitched, ...clean]} />
      {folded && (
        <details>
          <summary>{counted(clean.length, 'clean frame')}</summary>
          <Cards frames={clean} />
        </details>
      )}
    </>
  );
}
