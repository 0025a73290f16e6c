// A clip that is stepped through with radio buttons, so that it needs no script in an exported file.
import type { JSX } from 'preact';
import { Icon } from '../../ui/icon.tsx';
import { frameAt, type RecordedEvent } from '../recording.ts';
import { clock } from './wording.ts';

interface Step {
  id: string;
  picture: string;
  caption: string;
  role: 'heat' | 'during' | 'around';
}

function stepsOf({ id, clip, heatMap, start, end, keyTime, kind }: RecordedEvent): Step[] {
  const key = frameAt(clip, keyTime);
  const frames = clip.map((frame): Step => {
    const { time, picture } = frame;
    // A flash ends with the first frame after it.
    const isDuring = frame === key || (time >= start && (kind === 'flicker' ? time < end : time <= end));
    const when = isDuring ? 'during' : time < start ? 'before' : 'after';
    return {
      id: `clip-${id}-${time}`,
      picture,
      caption: `${clock(time, 2)}, ${when}`,
      role: isDuring ? 'during' : 'around',
    };
  });
  return heatMap ? [{ id: `clip-${id}-heat`, picture: heatMap, caption: 'Heat map', role: 'heat' }, ...frames] : frames;
}

export function Clip({ event }: { event: RecordedEvent }): JSX.Element | null {
  const steps = stepsOf(event);
  if (steps.length === 0) return null;
  const first = steps.find(({ role }) => role !== 'around');
  return (
    <fieldset class="clip" aria-label="Clip. The arrow keys step through it.">
      {steps.map((step, at) => (
        <div key={step.id} class={`step ${step.role}`}>
          <input
            type="radio"
            id={step.id}
            name={`clip-${event.id}`}
            aria-label={step.caption}
            defaultChecked={step === first}
          />
          <figure>
            <img src={step.picture} alt={step.caption} loading="lazy" />
            <figcaption class="row small">
              <span class="grow muted">{step.caption}</span>
              <label for={(steps[at - 1] ?? step).id} title="Previous frame">
                <Icon name="previous" />
              </label>
              <label for={(steps[at + 1] ?? step).id} title="Next frame">
                <Icon name="next" />
              </label>
            </figcaption>
          </figure>
        </div>
      ))}
    </fieldset>
  );
}
