import type { JSX } from 'preact';
import type { useTask } from '../../js/game/use-task.ts';
import { FailureNotice } from '../../js/ui/notice.tsx';

/** What a task is doing, or why it failed. `share` is how much of it is done, where that is known. */
export function TaskStatus({ task, share }: { task: ReturnType<typeof useTask>; share?: number }): JSX.Element {
  const { activity, failure, stop, dismiss } = task;
  return (
    <>
      {activity !== undefined && (
        <section class="card row task" aria-label="Progress">
          <div class="stack grow">
            <p role="status">{activity}…</p>
            {share === undefined ? <progress key="unknown" /> : <progress value={share} />}
          </div>
          <button type="button" onClick={stop}>
            Cancel
          </button>
        </section>
      )}
      {failure && failure.code !== 'cancelled' && <FailureNotice failure={failure} onDismiss={dismiss} />}
    </>
  );
}
