// One job at a time changes a tab, and whatever goes wrong in it ends up in front of the user.
import { PixelblameError, toFailure } from '../../js/runtime/failure.ts';
import type { ErrorCode } from '../../js/runtime/generated/protocol.ts';
import type { Activity } from '../messaging/state.ts';
import type { SharedState } from './shared-state.ts';

export class Jobs {
  readonly #state: SharedState;
  #queue: Promise<void> = Promise.resolve();
  #cancelling = new AbortController();

  constructor(state: SharedState) {
    this.#state = state;
  }

  /**
   * Runs `work` after the jobs before it. It should stop soon after `signal` fires.
   * Failures with the `silent` codes are not shown: by default, upkeep that a navigation ends has lost nothing.
   */
  add(work: (signal: AbortSignal) => Promise<void>, silent: ErrorCode[] = ['cancelled', 'navigated']): Promise<void> {
    const { signal } = this.#cancelling;
    this.#queue = this.#queue
      .then(() => work(signal))
      .catch((thrown) => {
        const failure = toFailure(signal.aborted ? signal.reason : thrown);
        if (!silent.includes(failure.code)) this.#state.set({ failure });
      });
    return this.#queue;
  }

  /** A job that the user sees, and can cancel. While one is under way another is dropped, as from a double click. */
  async show(stage: Activity['stage'], work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.#state.now.activity) return;
    this.#state.set({ activity: { stage }, failure: undefined, remark: undefined });
    const unlessCancelled = (signal: AbortSignal): Promise<void> => (signal.aborted ? Promise.reject() : work(signal));
    await this.add(unlessCancelled, ['cancelled']);
    this.#state.set({ activity: undefined });
  }

  /** Resolves once the jobs so far have ended. */
  async cancel(reason = new PixelblameError('cancelled', 'The comparison was cancelled.')): Promise<void> {
    this.#cancelling.abort(reason);
    this.#cancelling = new AbortController();
    await this.#queue;
  }
}
