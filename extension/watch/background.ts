// The browser calls that watching needs, which the offscreen document cannot make.
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import type { FrameSurvey } from './content.ts';

const BADGE = { none: '#5f5f72', some: '#cf1a53' };

export function watchFunctions(explain: (tabId: number, refusal: Error) => Promise<Error>) {
  const explaining = <Result>(tabId: number, work: Promise<Result>): Promise<Result> =>
    work.catch(async (refusal) => Promise.reject(await explain(tabId, refusal)));

  async function surveyFrames(tabId: number, picked?: CssRect): Promise<(FrameSurvey & { frameId: number })[]> {
    // Frames to which there is no access are passed over. An advert that never loads must not hold the rest up.
    const where = { target: { tabId, allFrames: true }, injectImmediately: true };
    await chrome.scripting.executeScript({ ...where, files: ['watch-content.js'] });
    const answers = await chrome.scripting.executeScript({
      ...where,
      func: (area) => globalThis.pixelblameWatch?.survey(area ?? undefined),
      args: [picked ?? null],
    });
    return answers.flatMap(({ frameId, result }) => (result ? [{ frameId, ...result }] : []));
  }

  async function connectFrame(tabId: number, frameId: number): Promise<void> {
    const where = { target: { tabId, frameIds: [frameId] }, injectImmediately: true };
    await chrome.scripting.executeScript({ ...where, files: ['watch-tap.js'], world: 'MAIN' });
    await chrome.scripting.executeScript({ ...where, func: () => globalThis.pixelblameWatch?.connect() });
  }

  return {
    surveyFrames: (tabId: number, picked?: CssRect) => explaining(tabId, surveyFrames(tabId, picked)),
    /** Has a surveyed frame open a port to the offscreen document. */
    connectFrame: (tabId: number, frameId: number) => explaining(tabId, connectFrame(tabId, frameId)),

    /** Without a count, the icon is as usual. */
    async showCount(tabId: number, count?: number): Promise<void> {
      await chrome.action.setBadgeBackgroundColor({ tabId, color: count ? BADGE.some : BADGE.none });
      await chrome.action.setBadgeText({ tabId, text: String(count ?? '') });
    },
  };
}
