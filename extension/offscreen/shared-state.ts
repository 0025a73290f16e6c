import type { Remote } from '../../js/runtime/rpc.ts';
import { INITIAL_STATE, type TabState, type ViewFunctions } from '../messaging/state.ts';

/** A tab's state, and the views that are told of every change to it. */
export class SharedState {
  readonly views = new Set<Remote<ViewFunctions>>();
  now: TabState = INITIAL_STATE;

  set(change: Partial<TabState>): void {
    this.now = { ...this.now, ...change };
    // A view that is just closing has nothing left to update.
    for (const view of this.views) view.update(change).catch(() => undefined);
  }
}
