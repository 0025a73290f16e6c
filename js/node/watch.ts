// pixelblame watch
import { PixelblameError, toFailure } from '../runtime/failure.ts';
import type { Look } from '../runtime/generated/protocol.ts';
import { glitchesOf, type RecordedEvent, type Recording, readRecording } from '../watch/recording.ts';
import { recordingHtml } from '../watch/views/html.tsx';
import { BLIND_SPOTS, clock, extent, headline, span } from '../watch/views/wording.ts';
import { checkOutput, readJson, writeOutput } from './files.ts';
import { EXIT, harmless, printJson, printLines, showLongProgress, style } from './terminal.ts';
import { pageUrl } from './visit.ts';
import { type WatchUrlOptions, watchUrl } from './watch-url.ts';

interface WatchFlags extends Omit<WatchUrlOptions, 'intended'> {
  timeout: number;
  randomInput?: boolean;
  intended?: string;
  report?: string;
  recording?: string;
  json?: boolean;
}

async function readIntended(path: string): Promise<Look[]> {
  const json = await readJson(path, 'Export a recording as JSON from the extension.');
  try {
    return readRecording(json).events.flatMap(({ intended, look }) => (intended ? [look] : []));
  } catch (thrown) {
    throw new PixelblameError('bad-options', `${path}: ${toFailure(thrown).message}`);
  }
}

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

function summarise(recording: Recording): string[] {
  const { events, unchecked } = recording;
  return [
    ...events.flatMap(describe),
    `${style.bold(headline(recording))}: ${extent(recording)}`,
    ...unchecked.map(style.yellow),
    ...(events.length === 0 ? [style.dim(BLIND_SPOTS)] : []),
  ];
}

export async function watch(typedPage: string, flags: WatchFlags): Promise<number> {
  const url = pageUrl(typedPage);
  const inputs = [typedPage, flags.model ?? [], flags.intended ?? [], flags.storageState ?? []].flat();
  for (const output of [flags.report ?? [], flags.recording ?? []].flat()) await checkOutput(output, inputs);
  const recording = await watchUrl(url, {
    ...flags,
    seed: flags.seed ?? (flags.randomInput ? 1 : undefined),
    intended: flags.intended === undefined ? [] : await readIntended(flags.intended),
    timeoutSeconds: flags.timeout,
    onChange: (sofar) => showLongProgress(`${clock(sofar.seconds)} of ${clock(flags.seconds)}: ${headline(sofar)}`),
  });

  const withoutPictures = recording.events.map(({ clip, heatMap, ...event }) => event);
  if (flags.json) printJson({ ...recording, format: undefined, version: undefined, events: withoutPictures });
  else printLines(summarise(recording));
  if (flags.report) await writeOutput(flags.report, Buffer.from(recordingHtml(recording)));
  if (flags.recording) await writeOutput(flags.recording, Buffer.from(JSON.stringify(recording)));
  return glitchesOf(recording).length > 0 ? EXIT.found : EXIT.nothingFound;
}
