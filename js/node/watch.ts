// pixelblame watch
import { type WatchUrlOptions, watch as watchGame } from '../api/watch.ts';
import { glitchesOf } from '../watch/recording.ts';
import { clock, headline } from '../watch/views/wording.ts';
import { describeRecording } from './describe-recording.ts';
import { checkOutput, writeOutput } from './files.ts';
import { EXIT, printJson, printLines, showLongProgress } from './terminal.ts';

interface WatchFlags extends WatchUrlOptions {
  timeout: number;
  randomInput?: boolean;
  recording?: string;
  json?: boolean;
}

export async function watch(page: string, flags: WatchFlags): Promise<number> {
  if (flags.recording) await checkOutput(flags.recording, [page, flags.model, flags.intended, flags.storageState]);
  const recording = await watchGame(page, {
    ...flags,
    seed: flags.seed ?? (flags.randomInput ? 1 : undefined),
    timeoutSeconds: flags.timeout,
    onChange: (sofar) => showLongProgress(`${clock(sofar.seconds)} of ${clock(flags.seconds)}: ${headline(sofar)}`),
  });

  const withoutPictures = recording.events.map(({ clip, heatMap, ...event }) => event);
  if (flags.json) printJson({ ...recording, format: undefined, version: undefined, events: withoutPictures });
  else printLines(describeRecording(recording));
  if (flags.recording) await writeOutput(flags.recording, JSON.stringify(recording));
  return glitchesOf(recording).length > 0 ? EXIT.found : EXIT.nothingFound;
}
