// Checks the game in a tab. Pixels come from a cropped tab capture, which shows what the player sees whatever
// drew it: a canvas read from a script is blank between WebGL frames, and closed if tainted or cross-origin.

import { prepare } from '../../js/game/inspector.ts';
import { type Progress, type Results, record } from '../../js/game/results.ts';
import { nextEvent } from '../../js/page/waiting.ts';
import { PixelblameError, toFailure } from '../../js/runtime/failure.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import { fromDataUrl } from '../../js/ui/data-url.ts';
import { counted } from '../../js/ui/wording.ts';
import { browser } from '../messaging/browser.ts';
import { MARKER_CELL, MARKER_WIDTH, showsMarker } from '../messaging/marker.ts';
import { overPort } from '../messaging/port.ts';
import { MOST_ATTEMPTS } from '../offscreen/tiles.ts';
import type { GamePageFunctions, Listed, Showing } from './page/main.ts';
import { GAME_PORT } from './port.ts';

type Page = Remote<GamePageFunctions>;
type Pixels = OffscreenCanvasRenderingContext2D;
type Capture = Showing & { pixels: Pixels };

/** Every canvas, a part that the user picks now, or the part picked before. */
export type Scope = 'all' | 'pick' | 'picked';

/** With less of a frame than this to see, a verdict would not be about the game. */
const LEAST_SEEN = 0.2;
/** Less than this is lost to rounding, or to a button on the game. */
const NEGLIGIBLE = 0.02;

let lastSerial = Math.floor(Math.random() * 256);

const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Rounds inwards, and leaves out the strip that the marker lies in. */
async function crop(png: Blob, { area, window }: Showing): Promise<Pixels> {
  const capture = await createImageBitmap(png);
  const scale = capture.width / window.width;
  const left = Math.ceil(area.x * scale);
  const top = Math.ceil(Math.max(area.y, area.x < MARKER_WIDTH ? MARKER_CELL : 0) * scale);
  const right = Math.min(Math.floor((area.x + area.width) * scale), capture.width);
  const bottom = Math.min(Math.floor((area.y + area.height) * scale), capture.height);
  const canvas = new OffscreenCanvas(Math.max(right - left, 1), Math.max(bottom - top, 1));
  const pixels = canvas.getContext('2d', { willReadFrequently: true }) as Pixels;
  pixels.drawImage(capture, -left, -top);
  capture.close();
  return pixels;
}

async function freshCapture(tabId: number, page: Page, index: number): Promise<Capture> {
  const serial = ++lastSerial;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const showing = await page.show(index, serial);
    const url = await browser.captureTab(tabId, 'png');
    // A crop made for another layout would take in the page around the game, and look like a border.
    if (!(await page.isStill(index, showing))) continue;
    const png = await fromDataUrl(url);
    if (await showsMarker(png, showing.window, serial)) return { ...showing, pixels: await crop(png, showing) };
  }
  throw new PixelblameError(
    'capture-failed',
    'It keeps moving, or the browser is not painting it. Bring its window into view, undo any pinch zoom, and check again.',
  );
}

async function checkTarget({ name, layers, isFrame }: Listed, capture: Capture, results: Results): Promise<void> {
  const { pixels, inView, cover } = capture;
  const gaps: string[] = [];
  if (inView < 1 - NEGLIGIBLE) {
    gaps.push(`${percent(1 - inView)} of it is out of view. Widen the window or zoom out to check it all.`);
  }
  if (cover.share > NEGLIGIBLE) gaps.push(`About ${percent(cover.share)} of it is behind ${cover.by.join(', ')}.`);
  if (gaps.length > 0) results.unchecked.push({ name, reason: gaps.join(' ') });
  if (inView * (1 - cover.share) < LEAST_SEEN) return;

  const notes = [];
  if (layers > 0) notes.push(`Checked as one picture with ${counted(layers, 'more layer')}.`);
  if (isFrame) notes.push('The frame was checked whole. If it holds more than the game, pick the area.');
  const { canvas } = pixels;
  const picture = await canvas.convertToBlob();
  await record(results, { name, picture, notes }, pixels.getImageData(0, 0, canvas.width, canvas.height));
}

async function checkPage(tabId: number, page: Page, scope: Scope, progress: Progress): Promise<Results | undefined> {
  if (scope === 'pick') {
    progress('On the page, click the game or drag around it');
    if (!(await page.pick())) return undefined;
  }
  const { targets, passedOver, picked } = await page.list(scope !== 'all');
  const results: Results = { frames: [], unchecked: [], picked };
  // The frame is taken at once, for a glitch may not last; the model loads meanwhile.
  if (targets.length > 0) prepare().catch(() => {});
  for (const [index, target] of targets.entries()) {
    progress(`Checking ${target.name}`);
    try {
      await checkTarget(target, await freshCapture(tabId, page, index), results);
    } catch (thrown) {
      const { code, message } = toFailure(thrown);
      if (code !== 'capture-failed') throw thrown;
      results.unchecked.push({ name: target.name, reason: message });
    }
  }
  if (passedOver.length > 0) {
    const reason = 'Smaller than a game is likely to be. Use Pick to check one.';
    results.unchecked.push({ name: [...new Set(passedOver)].join(', '), reason });
  }
  return results;
}

/** Resolves to nothing if the user gives up. */
export async function checkTab(tabId: number, scope: Scope, progress: Progress, stopped: AbortSignal) {
  const stopping = nextEvent(stopped, 'abort');
  await browser.inject(tabId, 'game-content.js');
  const port = chrome.tabs.connect(tabId, { name: GAME_PORT, frameId: 0 });
  const left = () => new PixelblameError('navigated', 'The page was left or reloaded during the check. Check again.');
  try {
    const page = overPort<GamePageFunctions>(port, {}, left);
    return await Promise.race([checkPage(tabId, page, scope, progress), stopping.then(() => undefined)]);
  } finally {
    port.disconnect();
  }
}
