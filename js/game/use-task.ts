import { useRef, useState } from 'preact/hooks';
import { toFailure } from '../runtime/failure.ts';
import type { Failure } from '../runtime/generated/protocol.ts';
import type { Progress } from './results.ts';

export type Task = (progress: Progress, stopped: AbortSignal) => Promise<void>;

/** Runs one task at a time, and keeps what the view shows of it. */
export function useTask() {
  const [activity, setActivity] = useState<string>();
  const [failure, setFailure] = useState<Failure>();
  const running = useRef<AbortController | undefined>(undefined);

  async function run(opening: string, task: Task): Promise<void> {
    if (running.current) return;
    const own = new AbortController();
    running.current = own;
    setFailure(undefined);
    setActivity(opening);
    try {
      await task((text) => own.signal.aborted || setActivity(text), own.signal);
    } catch (thrown) {
      setFailure(toFailure(thrown));
    }
    running.current = undefined;
    setActivity(undefined);
  }

  return { activity, failure, run, stop: () => running.current?.abort(), dismiss: () => setFailure(undefined) };
}
