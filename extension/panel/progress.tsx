import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { STAGES } from '../../js/ui/wording.ts';
import type { Activity } from '../messaging/state.ts';

const WORDS: Record<Activity['stage'], string> = {
  ...STAGES,
  picking: 'On the page, click an element or drag a rectangle',
  waiting: 'Hover, focus or open what you want compared',
  reading: 'Reading the mockup',
  restoring: 'Putting the page back',
};

/** The stretch of the bar that each stage fills. */
const STRETCHES: Record<Activity['stage'], [from: number, to: number]> = {
  picking: [0, 0],
  waiting: [0, 1],
  reading: [0.03, 0.08],
  preparing: [0.08, 0.15],
  capturing: [0.15, 0.65],
  comparing: [0.65, 0.75],
  explaining: [0.75, 0.85],
  verifying: [0.85, 0.95],
  restoring: [0.97, 1],
};

export function Progress({ activity, onCancel }: { activity: Activity; onCancel(): void }): JSX.Element {
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent): void => void (key === 'Escape' && onCancel());
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [onCancel]);

  const { stage, steps } = activity;
  const [text, [from, to]] = [WORDS[stage], STRETCHES[stage]];
  const count =
    steps && (stage === 'waiting' ? `${steps.total - steps.done} s` : `${steps.done + 1} of ${steps.total}`);
  return (
    <section class="card stack progress" aria-label="Progress">
      <div class="row">
        <p class="grow" role="status">
          {text} {steps && steps.total > 1 && <span class="muted">· {count}</span>}
        </p>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
      {to > 0 && <progress aria-label={text} value={from + (steps ? ((to - from) * steps.done) / steps.total : 0)} />}
    </section>
  );
}
