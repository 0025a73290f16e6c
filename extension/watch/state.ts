// What the offscreen document knows about the watching of one tab, and the ports by which it is reached.
import type { Failure } from '../../js/runtime/generated/protocol.ts';
import type { Recording, Update } from '../../js/watch/recording.ts';

/** The port that the frame with the game opens. */
export const WATCHED_PORT = 'watched';
/** A view's port is named this, followed by its tab's id. */
export const WATCH_VIEW_PORT = 'watch-view:';

export interface StoredSummary {
  id: string;
  url: string;
  startedAt: string;
  events: number;
}

export interface WatchState {
  /** The view has been sent the whole state. */
  ready?: boolean;
  status: 'idle' | 'looking' | 'watching' | 'stopping';
  failure?: Failure;
  /** The origin of the game's frame, if access to it would give every frame. */
  closedOrigin?: string;
  recordingId?: string;
  recording?: Recording;
  /** Of all tabs, the latest first. */
  stored: StoredSummary[];
}

export interface WatchViewFunctions {
  set(change: Partial<WatchState>): void;
  /** Views apply these themselves, since a recording is too large to send at each change. */
  update(update: Update): void;
}
