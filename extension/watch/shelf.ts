// A tab's current recording: kept in the store, counted on the toolbar icon, and mirrored in each view.
import { toFailure } from '../../js/runtime/failure.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import { applyUpdate, glitchesOf, type RecordedEvent, type Recording, type Update } from '../../js/watch/recording.ts';
import { browser } from '../messaging/browser.ts';
import type { WatchState, WatchViewFunctions } from './state.ts';
import { store } from './store.ts';

/** An event's frames arrive one by one, and are saved together. */
const SAVE_MS = 1000;
/** The length of a recording is saved this often, if nothing else changes. */
const PROGRESS_SECONDS = 30;

export class Shelf {
  readonly views = new Set<Remote<WatchViewFunctions>>();
  state: WatchState = { status: 'idle', stored: [] };
  readonly #tabId: number;
  #saved: { events: RecordedEvent[]; seconds: number } = { events: [], seconds: 0 };
  #saving: Promise<void> = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;
  #count?: number;

  constructor(tabId: number) {
    this.#tabId = tabId;
  }

  set(change: Partial<WatchState>): void {
    this.state = { ...this.state, ...change };
    // A view that is just closing has nothing left to show.
    for (const view of this.views) view.set(change).catch(() => {});
    // The browser clears the icon when the tab is reloaded.
    this.#showCount('status' in change);
  }

  /** The recording that was here is saved first. */
  async put(recordingId: string | undefined, recording: Recording | undefined): Promise<void> {
    await this.save();
    this.#saved = recording ?? { events: [], seconds: 0 };
    this.set({ recordingId, recording });
  }

  update(update: Update): void {
    if (!this.state.recording) return;
    const recording = applyUpdate(this.state.recording, update);
    this.state = { ...this.state, recording };
    for (const view of this.views) view.update(update).catch(() => {});
    this.#showCount(false);
    if (recording.events === this.#saved.events && recording.seconds - this.#saved.seconds < PROGRESS_SECONDS) return;
    this.#timer ??= setTimeout(() => this.save(), SAVE_MS);
  }

  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { recordingId, recording } = this.state;
    const before = this.#saved;
    if (!recordingId || !recording || recording === before) return this.#saving;
    this.#saved = recording;
    this.#saving = this.#saving
      .then(() => store.save(recordingId, this.#tabId, recording, before.events))
      .then(async () => this.set({ stored: await store.list() }))
      .catch((thrown) => {
        this.#saved = { events: [], seconds: 0 };
        const message = `The recording could not be stored (${toFailure(thrown).message}). Export it to keep it.`;
        this.set({ failure: { code: 'too-large', message } });
      });
    return this.#saving;
  }

  #showCount(anew: boolean): void {
    const { status, recording } = this.state;
    const glitches = recording ? glitchesOf(recording).length : 0;
    const count = status === 'idle' ? glitches || undefined : glitches;
    if (count === this.#count && !anew) return;
    this.#count = count;
    // The tab may have been closed.
    browser.showCount(this.#tabId, count).catch(() => {});
  }
}
