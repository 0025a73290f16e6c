// How a recording is put into words, for every view and export.
import { counted } from '../../ui/wording.ts';
import { glitchesOf, type RecordedEvent, type Recording } from '../recording.ts';

/** As in 1:05, or 1:05.3 with `decimals` at 1. */
export function clock(seconds: number, decimals = 0): string {
  const rounded = Math.floor(Math.abs(seconds) * 10 ** decimals) / 10 ** decimals;
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, '0');
  return `${seconds < 0 ? '−' : ''}${Math.floor(rounded / 60)}:${rest}`;
}

export function span({ start, end, ongoing, kind }: RecordedEvent): string {
  if (kind === 'marked') return clock(start, 1);
  const seconds = end - start;
  const length = seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  return `${clock(start, 1)}, ${ongoing ? 'still going on' : `for ${length}`}`;
}

export function headline(recording: Recording): string {
  const count = glitchesOf(recording).length;
  if (count > 0) return counted(count, 'event');
  return recording.frames > 0 ? 'No events' : 'No frames seen';
}

export function extent({ seconds, frames, modelFrames }: Recording): string {
  return `${clock(seconds)} watched, ${counted(frames, 'frame')} checked, ${modelFrames} by the model`;
}

export const BLIND_SPOTS = 'Missing objects, ghosting, broken text and faults the size of a sprite are mostly missed.';

export function factsOf({ url, startedAt, environment }: Recording): [string, string][] {
  const { browser, gpu, canvas, displayScale } = environment;
  const facts = {
    Page: url,
    Started: startedAt,
    Browser: browser,
    GPU: gpu,
    Canvas: canvas && `${canvas.width} × ${canvas.height} pixels`,
    'Display scale': displayScale && `${Number(Number(displayScale).toFixed(2))}x`,
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value] as [string, string]] : []));
}
