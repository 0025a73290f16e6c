// From frames to updates of a recording, for every host. It has no clock: each call is told the time, in seconds.
// The engine must have been initialised.
import { Watcher } from '../../dist/wasm/engine.js';
import type { Look, Sample, Signal } from '../runtime/generated/protocol.ts';
import { Clips } from './clips.ts';
import { GLANCE, type View } from './pens.ts';
import type { Progress, Resumption, Update } from './recording.ts';
import type { SampleRequest } from './sampling.ts';

const FROM_THE_START: Resumption = { seconds: 0, frames: 0, modelFrames: 0, firstId: 1 };
/** The model refuses a smaller frame. */
const SHORTEST_SIDE = 32;

export class Pipeline {
  readonly #watcher: Watcher;
  readonly #clips: Clips;
  readonly #send: (update: Update) => void;
  readonly #glance = new ImageData(GLANCE.width, GLANCE.height);
  readonly #progress: Progress;
  #latest?: View;

  constructor(send: (update: Update) => void, { firstId, ...progress }: Resumption = FROM_THE_START) {
    this.#watcher = new Watcher(firstId);
    this.#clips = new Clips(send);
    this.#send = send;
    this.#progress = progress;
  }

  setIntended(looks: Look[]): void {
    this.#watcher.setIntended(looks);
  }

  /** `view` must stay paintable until the next one. */
  frame(time: number, view: View): void {
    const { width, height } = view;
    if (width !== this.#latest?.width || height !== this.#latest.height) {
      this.#send({ type: 'environment', environment: { canvas: { width, height } } });
    }
    this.#latest = view;
    this.#progress.frames++;
    view.paint(this.#glance, false);
    this.#clips.offer(time, view, this.#watcher.frame(time, this.#glance, width, height));
  }

  signal(time: number, signal: Signal): void {
    this.#watcher.signal(time, signal);
  }

  /** Sends what is new. Call it about ten times a second, whether or not frames come. */
  tick(time: number): void {
    this.#watcher.tick(time);
    this.#sendEvents();
    this.#clips.work(time);
    if (Math.floor(time) > Math.floor(this.#progress.seconds)) this.#sendProgress(time);
  }

  /** The latest frame, if it is due for `takeSample`. Pass the result to `sampled` before asking again. */
  request(time: number): SampleRequest | undefined {
    const view = this.#latest;
    const due = view && Math.min(view.width, view.height) >= SHORTEST_SIDE && this.#watcher.takeDue(time);
    if (!due) return undefined;
    const frame = new ImageData(view.width, view.height);
    view.paint(frame, false);
    return { time, due, frame };
  }

  sampled(sample: Sample): void {
    if (sample.verdict) this.#progress.modelFrames++;
    this.#watcher.sampled(sample);
  }

  /** Resolves once the last update has been sent. The pipeline cannot be used afterwards. */
  async finish(time: number): Promise<void> {
    this.#watcher.finish(time);
    this.#sendEvents();
    this.#sendProgress(time);
    this.#watcher.free();
    await this.#clips.finish(time);
  }

  #sendProgress(time: number): void {
    this.#progress.seconds = time;
    this.#send({ type: 'progress', progress: { ...this.#progress } });
  }

  #sendEvents(): void {
    const { changed, withdrawn } = this.#watcher.takeChanges();
    for (const event of changed) {
      this.#send({ type: 'event', event });
      this.#clips.follow(event, (frame) => this.#watcher.paintHeat(event.id, frame));
    }
    for (const id of withdrawn) {
      this.#send({ type: 'withdrawn', id });
      this.#clips.forget(id);
    }
  }
}
