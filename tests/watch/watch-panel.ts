// Works Watch in the Game view as a user does.
import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { type Recording, readRecording } from '../../js/watch/recording.ts';
import { type Chromium, until } from '../browser/harness.ts';
import type { Panel } from '../browser/panel.ts';

/** The model looks at most twice a second, so by then the game's normal has been learnt. */
const LOOKS_TO_LEARN = 6;

async function modelFrames(panel: Panel): Promise<number> {
  const [failure] = await panel.texts('.game [role=alert]');
  if (failure) throw new Error(failure);
  const [extent = ''] = await panel.texts('.game:has([data-status=watching]) .extent');
  return Number(/(\d+) by the model/.exec(extent)?.[1] ?? 0);
}

export async function untilLearnt(panel: Panel): Promise<void> {
  await panel.find('[data-status=watching]');
  const before = await modelFrames(panel);
  await until(async () => (await modelFrames(panel)) >= before + LOOKS_TO_LEARN);
}

export async function stop(panel: Panel): Promise<void> {
  await panel.press('Stop', '.game');
  await panel.find('.game:not(:has(.watch-status))');
}

export async function exported(panel: Panel): Promise<Recording> {
  const path = await panel.download('Export the recording', 'JSON with clips');
  return readRecording(JSON.parse(readFileSync(path, 'utf8')));
}

/** Runs in the service worker, with the id of the tab in front. */
export async function inBackground<Result>({ extension }: Chromium, work: (tab: chrome.tabs.Tab) => Result) {
  const worker = await until(async () => (await extension.workers())[0]);
  const tab = await worker.evaluateHandle(
    async () => (await chrome.tabs.query({ active: true }))[0] as chrome.tabs.Tab,
  );
  return worker.evaluate(work, tab);
}

export const badge = (chromium: Chromium) =>
  inBackground(chromium, ({ id }) => chrome.action.getBadgeText({ tabId: id }));

export const addBlock = (page: Page, color: string) => page.evaluate(`blocks.push('${color}')`);

/** Stores recordings that only claim to be of this size, since filling them would take minutes. */
export function storeRecordings(panel: Panel, recordings: { url: string; startedAt: string; megabytes: number }[]) {
  return panel.view.evaluate(async (all) => {
    const opening = indexedDB.open('watch');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const change = opening.result.transaction('recordings', 'readwrite');
    for (const { megabytes, ...recording } of all) {
      const header = { id: recording.url, tabId: -1, bytes: megabytes * 2 ** 20, glitches: 1, recording };
      change.objectStore('recordings').put(header);
    }
    await new Promise((resolve) => change.addEventListener('complete', resolve));
  }, recordings);
}
