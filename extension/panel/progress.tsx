import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Activity } from '../messaging/state.ts';

/** Each stage's words, and the stretch of the bar that it fills. */
const STAGES: Record<Activity['stage'], { text: string; from: number; to: number }> = {
  picking: { text: 'On the page, click an element or drag a rectangle', from: 0, to: 0 },
  waiting: { text: 'Hover, focus or open what you want compared', from: 0, to: 1 },
  reading: { text: 'Reading the mockup', from: 0.03, to: 0.08 },
  preparing: { text: 'Preparing the page', from: 0.08, to: 0.15 },
  capturing: { text: 'Capturing the page', from: 0.15, to: 0.65 },
  comparing: { text: 'Comparing', from: 0.65, to: 0.75 },
  explaining: { text: 'Finding the causes', from: 0.75, to: 0.85 },
  verifying: { text: 'Trying fixes', from: 0.85, to: 0.95 },
  restoring: { text: 'Putting the page back', from: 0.97, to: 1 },
};

export function Progress({ activity, onCancel }: { activity: Activity; onCancel(): void }): JSX.Element {
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent): void => void (key === 'Escape' && onCancel());
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [onCancel]);

  const { stage, steps } = activity;
  const { text, from, to } = STAGES[stage];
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
