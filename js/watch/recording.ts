// What a spell of watching leaves behind. It is exported, and printed by `--json`, as it stands.
import { PixelblameError } from '../runtime/failure.ts';
import type { Look, WatchEvent } from '../runtime/generated/protocol.ts';
import type { Size } from './pens.ts';

const FORMAT = 'pixelblame-recording';
const VERSION = 1;
/** Past this, the clips of the oldest events are cut down to their key frame. */
export const MOST_CLIP_BYTES = 40 * 2 ** 20;
/** With its key frame and heat map each takes about 100 kB, so that this many fit under the cap. */
export const MOST_EVENTS = 300;
const TOO_MANY = `Events after the first ${MOST_EVENTS} were not kept.`;

export interface ClipFrame {
  time: number;
  /** A JPEG, as a data URL. */
  picture: string;
}

export interface RecordedEvent extends WatchEvent {
  /** From two seconds before to two seconds after. The middle of a long event is left out. */
  clip: ClipFrame[];
  /** The key frame under its heat map, as a data URL. */
  heatMap?: string;
  /** The clip has been cut down to make room. */
  trimmed?: boolean;
  intended?: boolean;
}

export interface Environment {
  browser: string;
  gpu: string;
  /** In its own pixels. */
  canvas: Size;
  /** Device pixels per CSS pixel. */
  displayScale: number;
}

export interface Progress {
  seconds: number;
  /** How many frames were checked, and how many of them by the model too. */
  frames: number;
  modelFrames: number;
}

export interface Recording extends Progress {
  format: typeof FORMAT;
  version: typeof VERSION;
  url: string;
  /** In ISO 8601. */
  startedAt: string;
  environment: Partial<Environment>;
  /** What could not be watched, in sentences. */
  unchecked: string[];
  events: RecordedEvent[];
}

export type Update =
  | { type: 'event'; event: WatchEvent }
  | { type: 'frame'; id: number; frame: ClipFrame }
  | { type: 'heat-map'; id: number; picture: string }
  | { type: 'withdrawn'; id: number }
  | { type: 'intended'; look: Look; intended: boolean }
  | { type: 'progress'; progress: Progress }
  | { type: 'environment'; environment: Partial<Environment> }
  | { type: 'unchecked'; text: string }
  /** The frames have stopped coming, so nothing is going on any more. */
  | { type: 'ended' };

/** Where a recording goes on from, after the page was reloaded. */
export interface Resumption extends Progress {
  firstId: number;
}

export function newRecording(url: string): Recording {
  const progress = { seconds: 0, frames: 0, modelFrames: 0 };
  const startedAt = new Date().toISOString();
  return { format: FORMAT, version: VERSION, url, startedAt, ...progress, environment: {}, unchecked: [], events: [] };
}

export function resumptionOf({ seconds, frames, modelFrames, events, startedAt }: Recording): Resumption {
  const elapsed = (Date.now() - Date.parse(startedAt)) / 1000;
  const firstId = Math.max(0, ...events.map(({ id }) => id)) + 1;
  return { seconds: frames > 0 ? Math.max(seconds, elapsed) : seconds, frames, modelFrames, firstId };
}

export const sameLook = (a: Look, b: Look): boolean => a.kind === b.kind && String(a.color) === String(b.color);

export const glitchesOf = ({ events }: Pick<Recording, 'events'>): RecordedEvent[] =>
  events.filter(({ intended }) => !intended);

/** Of frames in order of time, the one that was showing at `time`. */
export const frameAt = <Frame extends { time: number }>(frames: Frame[], time: number): Frame | undefined =>
  frames.findLast((frame) => frame.time <= time) ?? frames[0];

export const bytesOf = ({ clip, heatMap = '' }: RecordedEvent): number =>
  clip.reduce((sum, { picture }) => sum + picture.length, heatMap.length);

function underCap(events: RecordedEvent[]): RecordedEvent[] {
  let excess = events.reduce((sum, event) => sum + bytesOf(event), 0) - MOST_CLIP_BYTES;
  return events.map((event) => {
    if (excess <= 0 || (event.trimmed && event.clip.length <= 1)) return event;
    const key = frameAt(event.clip, event.keyTime);
    const trimmed = { ...event, trimmed: true, clip: key ? [key] : [] };
    // Frames of noise are so large that even the key frames may not all fit.
    const kept = bytesOf(trimmed) <= MOST_CLIP_BYTES / MOST_EVENTS ? trimmed : { ...trimmed, clip: [] };
    excess -= bytesOf(event) - bytesOf(kept);
    return kept;
  });
}

/** Events that the update does not touch stay the same objects. */
export function applyUpdate(recording: Recording, update: Update): Recording {
  const { events, unchecked } = recording;
  const changing = (matches: (event: RecordedEvent) => boolean, change: (event: RecordedEvent) => object) => ({
    ...recording,
    events: underCap(events.map((event) => (matches(event) ? { ...event, ...change(event) } : event))),
  });
  const hasId = (id: number) => (event: RecordedEvent) => event.id === id;

  switch (update.type) {
    case 'event':
      if (events.some(hasId(update.event.id))) return changing(hasId(update.event.id), () => update.event);
      if (events.length >= MOST_EVENTS) return applyUpdate(recording, { type: 'unchecked', text: TOO_MANY });
      return { ...recording, events: [...events, { ...update.event, clip: [] }].sort((a, b) => a.start - b.start) };
    case 'frame':
      return changing(
        ({ id, trimmed, clip }) => id === update.id && !trimmed && clip.every(({ time }) => time !== update.frame.time),
        ({ clip }) => ({ clip: [...clip, update.frame].sort((a, b) => a.time - b.time) }),
      );
    case 'heat-map':
      return changing(hasId(update.id), () => ({ heatMap: update.picture }));
    case 'withdrawn':
      return { ...recording, events: events.filter(({ id }) => id !== update.id) };
    case 'intended':
      return changing(
        ({ look }) => sameLook(look, update.look),
        () => ({ intended: update.intended }),
      );
    case 'ended':
      return changing(
        ({ ongoing }) => ongoing,
        () => ({ ongoing: false }),
      );
    case 'progress':
      return { ...recording, ...update.progress };
    case 'environment':
      return { ...recording, environment: { ...recording.environment, ...update.environment } };
    case 'unchecked':
      return unchecked.includes(update.text) ? recording : { ...recording, unchecked: [...unchecked, update.text] };
  }
}

/** Anything else would be fetched when it is shown. */
const isPicture = (url: unknown): boolean => typeof url === 'string' && url.startsWith('data:image/jpeg;base64,');

function isEvent(event: Partial<RecordedEvent> | null): boolean {
  return (
    [event?.id, event?.start, event?.end, event?.keyTime, event?.region?.width].every(Number.isFinite) &&
    [event?.clip, event?.clues, event?.diagnosis?.causes, event?.look?.color].every(Array.isArray) &&
    (event?.clip?.every((frame) => isPicture(frame?.picture) && Number.isFinite(frame.time)) ?? false) &&
    (event?.heatMap === undefined || isPicture(event.heatMap))
  );
}

/** Takes parsed JSON, and refuses whatever is not an exported recording. */
export function readRecording(json: unknown): Recording {
  const recording = Object(json) as Recording;
  const refusal = (cause: string) => new PixelblameError('bad-options', cause);
  if (recording.format !== FORMAT) throw refusal('This is not a recording exported by Pixelblame.');
  if (recording.version !== VERSION) {
    throw refusal(`This recording has version ${recording.version}, and only ${VERSION} is known. Update Pixelblame.`);
  }
  const { events, unchecked, environment, seconds } = recording;
  const isWhole = Array.isArray(events) && Array.isArray(unchecked) && environment && Number.isFinite(seconds);
  if (!isWhole || !events.every(isEvent)) throw refusal('This recording is damaged. Export it again.');
  return recording;
}
