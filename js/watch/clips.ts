// Keeps the last seconds of play, and encodes those around each event.
import type { WatchEvent } from '../runtime/generated/protocol.ts';
import { toDataUrl } from '../ui/data-url.ts';
import { imageOfSize, type Pen, type View } from './pens.ts';
import { frameAt, type Update } from './recording.ts';

const FRAME_SECONDS = 1 / 8;
const LONGEST_SIDE = 640;
/** The least that a heat map can be painted on. */
const SHORTEST_SIDE = 32;
/** Six seconds, for a freeze is reported three seconds after it began. They take at most 80 MB. */
const KEPT_FRAMES = 48;
const MARGIN_SECONDS = 2;
/** Of a long event, this much of its beginning and of its end is kept. */
const OPENING_SECONDS = 3;
const CLOSING_SECONDS = 1;
const MOST_FRAMES = 80;
/** By this long after its end, an event's last frames have been taken. */
const SETTLED_SECONDS = 4;
/** Encoding more at a time would hold up the checks. */
const BATCH = 4;
const QUALITY = 0.75;

interface Kept {
  time: number;
  image: ImageData;
}

interface Reel {
  event: WatchEvent;
  /** The times of the frames that it has. */
  taken: Set<number>;
}

function isInClip({ start, end, ongoing }: WatchEvent, time: number): boolean {
  if (time < start - MARGIN_SECONDS || time > end + MARGIN_SECONDS) return false;
  return time <= start + OPENING_SECONDS || (!ongoing && time >= end - CLOSING_SECONDS);
}

export class Clips {
  /** Not encoded, since most are never needed, and their memory is reused. */
  readonly #kept: Kept[] = [];
  readonly #reels = new Map<number, Reel>();
  readonly #send: (update: Update) => void;
  #newest = 0;
  #encoding: Promise<unknown> = Promise.resolve();

  constructor(send: (update: Update) => void) {
    this.#send = send;
  }

  /** Keeps a frame if one is due, or it must not be missed. */
  offer(time: number, view: View, isNotable: boolean): void {
    const last = this.#kept.at(-1);
    if (last && (time <= last.time || (!isNotable && time - last.time < FRAME_SECONDS))) return;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(view.width, view.height));
    const scaled = (side: number) => Math.max(SHORTEST_SIDE, Math.round(side * scale));
    const spare = this.#kept.length >= KEPT_FRAMES ? this.#kept.shift() : undefined;
    const image = imageOfSize(spare?.image, { width: scaled(view.width), height: scaled(view.height) });
    view.paint(image, true);
    this.#kept.push({ time, image });
  }

  /** `paintHeat` is called for an event that is new. */
  follow(event: WatchEvent, paintHeat: (frame: ImageData) => Uint8Array): void {
    const { id, kind, keyTime } = event;
    const known = this.#reels.get(id);
    this.#reels.set(id, { event, taken: known?.taken ?? new Set() });
    const key = frameAt(this.#kept, keyTime);
    if (id <= this.#newest || !key) return;
    this.#newest = id;
    if (kind === 'marked') return;
    const heatMap = new ImageData(key.image.width, key.image.height);
    heatMap.data.set(paintHeat(key.image));
    this.#encode(heatMap, (picture) => ({ type: 'heat-map', id, picture }));
  }

  forget(id: number): void {
    this.#reels.delete(id);
  }

  /** Encodes a few of the frames that clips still lack, or `most` of them. */
  work(time: number, most = BATCH): void {
    for (const [id, { event, taken }] of this.#reels) {
      // A still scene sends no frames, so the one from before the event may be of any age.
      const before = this.#kept.findLast((frame) => frame.time < event.start);
      const lacking = this.#kept.filter(
        (frame) => !taken.has(frame.time) && (frame === before || isInClip(event, frame.time)),
      );
      for (const { time, image } of lacking.slice(0, Math.min(most, MOST_FRAMES - taken.size))) {
        taken.add(time);
        this.#encode(image, (picture) => ({ type: 'frame', id, frame: { time, picture } }));
      }
      const isWhole = lacking.length <= most || taken.size >= MOST_FRAMES;
      if (isWhole && !event.ongoing && time - event.end > SETTLED_SECONDS) this.forget(id);
    }
  }

  async finish(time: number): Promise<void> {
    this.work(time, MOST_FRAMES);
    await this.#encoding;
  }

  #encode(image: ImageData, toUpdate: (picture: string) => Update): void {
    const canvas = new OffscreenCanvas(image.width, image.height);
    (canvas.getContext('2d', { willReadFrequently: true }) as Pen).putImageData(image, 0, 0);
    const picture = canvas.convertToBlob({ type: 'image/jpeg', quality: QUALITY }).then(toDataUrl);
    this.#encoding = this.#encoding.then(async () => this.#send(toUpdate(await picture)));
  }
}
