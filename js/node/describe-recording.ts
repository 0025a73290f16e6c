// A recording as lines for a terminal.
import type { RecordedEvent, Recording } from '../watch/recording.ts';
import { BLIND_SPOTS, clock, extent, headline, span } from '../watch/views/wording.ts';
import { harmless, style } from './terminal.ts';

function describe(event: RecordedEvent): string[] {
  const { diagnosis, region, evidence, clues } = event;
  const place = `${region.width}×${region.height} at ${region.x},${region.y}`;
  return [
    `${style.red(diagnosis.title)}  ${span(event)}  ${style.dim(place)}`,
    `  ${harmless(evidence)}`,
    ...clues.map(({ time, text }) => `  ${style.dim(clock(time, 1))} ${harmless(text)}`),
    `  ${style.dim(`Likely cause: ${diagnosis.causes[0]}`)}`,
    '',
  ];
}

export function describeRecording(recording: Recording): string[] {
  const { events, unchecked } = recording;
  return [
    ...events.flatMap(describe),
    `${style.bold(headline(recording))}: ${extent(recording)}`,
    ...unchecked.map(style.yellow),
    ...(events.length === 0 ? [style.dim(BLIND_SPOTS)] : []),
  ];
}
