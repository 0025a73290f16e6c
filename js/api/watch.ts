import type { Locator, Page } from 'playwright-core';
import { checkOutput, readJson, writeOutput } from '../node/files.ts';
import { isLocator, pageOf } from '../node/locators.ts';
import { pageUrl } from '../node/visit.ts';
import { type WatchPageOptions as Watching, watchPage } from '../node/watch-page.ts';
import { watchFor, watchUrl } from '../node/watch-url.ts';
import { PixelblameError, toFailure } from '../runtime/failure.ts';
import type { CssSize, Look } from '../runtime/generated/protocol.ts';
import { type Recording, readRecording } from '../watch/recording.ts';
import { recordingHtml } from '../watch/views/html.tsx';
import type { BrowserOptions } from './options.ts';

export interface WatchOptions {
  /** How long to watch, at the least. */
  seconds: number;
  /** An ONNX file to use instead of the shipped model. */
  model?: string;
  /** A recording exported as JSON. What is marked as intended in it is not reported. */
  intended?: string;
  /** How long the canvas may take to appear, and the page to answer. 60 by default. */
  timeoutSeconds?: number;
  /** Where to save the recording as one HTML file. */
  report?: string;
  onChange?(recording: Recording): void;
}

/** For a page that is already open. */
export interface WatchPageOptions extends WatchOptions {
  /** Plays the game. It is called once every check is running, and watching goes on until it has ended. */
  during?(): Promise<unknown>;
}

/** For a page that is given by its address. */
export interface WatchUrlOptions extends WatchOptions, BrowserOptions {
  /** Play at random, from this seed. */
  seed?: number;
  /** A CSS selector for the canvas. By default it is the largest. */
  selector?: string;
  viewport?: CssSize;
  /** A CSS selector that must be visible before watching begins. */
  waitFor?: string;
}

async function readIntended(path: string): Promise<Look[]> {
  const json = await readJson(path, 'Export a recording as JSON from the extension.');
  try {
    return readRecording(json).events.flatMap(({ intended, look }) => (intended ? [look] : []));
  } catch (thrown) {
    throw new PixelblameError('bad-options', `${path}: ${toFailure(thrown).message}`);
  }
}

async function watchOpen(
  target: Page | Locator,
  options: Watching & Pick<WatchPageOptions, 'seconds' | 'during'>,
): Promise<Recording> {
  const watching = await watchPage(pageOf(target), { ...options, canvas: isLocator(target) ? target : undefined });
  try {
    const played = watching.ready.then(async () => void (await options.during?.()));
    return await watchFor({ ...watching, ready: played }, options.seconds);
  } catch (error) {
    // The first failure is the one to report.
    await watching.stop().catch(() => {});
    throw error;
  }
}

/** Opens a game in a headless Chromium, and watches it for glitches. */
export function watch(page: string, options: WatchUrlOptions): Promise<Recording>;
/** Watches the largest canvas of an open Playwright page, or the one that a locator names or holds. */
export function watch(page: Page | Locator, options: WatchPageOptions): Promise<Recording>;
export async function watch(
  page: string | Page | Locator,
  options: WatchUrlOptions & WatchPageOptions,
): Promise<Recording> {
  const { seconds, report, model, storageState } = options;
  if (!(seconds > 0)) throw new PixelblameError('bad-options', 'Say how many seconds to watch for: more than 0.');
  if (report) await checkOutput(report, [page, model, options.intended, storageState]);
  const settings = { ...options, intended: options.intended === undefined ? [] : await readIntended(options.intended) };
  const recording = await (typeof page === 'string' ? watchUrl(pageUrl(page), settings) : watchOpen(page, settings));
  if (report) await writeOutput(report, recordingHtml(recording));
  return recording;
}
