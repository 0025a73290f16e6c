import type { Locator, MatcherReturnType, Page } from '@playwright/test';
import { describeRecording } from '../../node/describe-recording.ts';
import { isLocator } from '../../node/locators.ts';
import { PixelblameError } from '../../runtime/failure.ts';
import { glitchesOf } from '../../watch/recording.ts';
import { glitch } from '../glitch.ts';
import { type WatchPageOptions, watch } from '../watch.ts';
import { Attachments, annotate, besideTest } from './attachments.ts';

export type GlitchesOptions = Partial<Omit<WatchPageOptions, 'report' | 'onChange'>>;

/** Long enough to see a freeze, which takes three seconds to tell from a pause between frames. */
const DEFAULT_SECONDS = 5;

interface Outcome {
  pass: boolean;
  lines: string[];
}

async function checkFrame(frame: Uint8Array, { model }: GlitchesOptions, files: Attachments): Promise<Outcome> {
  const verdict = await glitch(frame, { model, heatMap: files.path('heat-map.png') });
  if (verdict.blank) {
    throw new PixelblameError(
      'not-comparable',
      'The frame is one flat colour, so the game has drawn nothing to check.',
    );
  }
  await files.attach(verdict);
  const { score, diagnosis, regions } = verdict;
  const lines = [
    `${diagnosis?.title ?? 'Clean'}, with a glitch score of ${score.toFixed(2)}`,
    ...regions.map(({ x, y, width, height }) => `  ${width}×${height} at ${x},${y}`),
    ...(diagnosis?.causes ?? []).map((cause) => `  Likely cause: ${cause}`),
  ];
  return { pass: !verdict.glitch, lines };
}

async function checkPlay(game: Page | Locator, options: GlitchesOptions, files: Attachments): Promise<Outcome> {
  const { seconds = DEFAULT_SECONDS } = options;
  const recording = await watch(game, { ...options, seconds, report: files.path('report.html') });
  await files.attach(recording);
  annotate('not checked', recording.unchecked);
  return { pass: glitchesOf(recording).length === 0, lines: describeRecording(recording) };
}

/**
 * Watches a page's game, or the canvas that a locator names, and passes if no glitch is seen. Given a screenshot's
 * bytes, it checks that one frame. Relative paths start from the test file's folder.
 */
export async function toHaveNoGlitches(
  target: Page | Locator | Uint8Array,
  options: GlitchesOptions = {},
): Promise<MatcherReturnType> {
  const { model, intended } = options;
  const settings = { ...options, model: model && besideTest(model), intended: intended && besideTest(intended) };
  const files = new Attachments('glitches');
  const isFrame = target instanceof Uint8Array;
  const { pass, lines } = await (isFrame ? checkFrame(target, settings, files) : checkPlay(target, settings, files));
  const subject = isFrame ? 'The frame' : isLocator(target) ? String(target) : 'The game';
  const headline = `${subject} has ${pass ? 'no ' : ''}glitches.`;
  return { name: 'toHaveNoGlitches', pass, message: () => [headline, '', ...lines].join('\n') };
}
