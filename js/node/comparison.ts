// One comparison, from opening or borrowing the page to giving it back.
import type { Locator, Page } from 'playwright-core';
import type { CompareOptions, ComparePageOptions, CompareUrlOptions } from '../api/compare.ts';
import type { PictureSource } from '../api/options.ts';
import { namingPicture, PixelblameError } from '../runtime/failure.ts';
import type { CssSize, CompareOptions as EngineOptions, Report } from '../runtime/generated/protocol.ts';
import type { Host } from '../runtime/host.ts';
import type { Settings } from '../runtime/mockup-file.ts';
import { loadEngine } from './engine.ts';
import { writeOutput } from './files.ts';
import { lentPage } from './lent-page.ts';
import { LivePage } from './live-page.ts';
import { isLocator, pageOf } from './locators.ts';
import { readMockup, withoutAccepted } from './mockup.ts';
import { ownTab } from './own-tab.ts';
import { pageUrl } from './visit.ts';

/** A page that is yet to be opened or borrowed. */
interface Subject {
  url: URL;
  /** What the page itself settles: its width, and the parts that locators name. */
  settings: Settings;
  open(): Promise<LivePage>;
}

const DEFAULT_VIEWPORT: CssSize = { width: 1280, height: 800 };
const DEFAULT_TIMEOUT_SECONDS = 60;

function addressed(typed: string, options: CompareUrlOptions): Subject {
  const { viewport, waitFor, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const visit = { url: pageUrl(typed), waitFor, timeoutSeconds };
  return {
    url: visit.url,
    settings: { width: viewport?.width },
    open: async () => new LivePage(await ownTab(visit, viewport ?? DEFAULT_VIEWPORT, options), timeoutSeconds),
  };
}

async function borrowed(target: Page | Locator, options: ComparePageOptions): Promise<Subject> {
  const { mask = [], timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const page = pageOf(target);
  const part = isLocator(target) ? target : undefined;
  await part?.waitFor({ timeout: timeoutSeconds * 1000 });
  return {
    url: new URL(page.url()),
    settings: {
      width: page.viewportSize()?.width ?? (await page.evaluate(() => innerWidth)),
      selector: part?.toString(),
      regions: mask.map((locator) => ({ kind: 'exclude', selector: String(locator) })),
    },
    open: async () => new LivePage(await lentPage(page), timeoutSeconds, [part ?? [], mask].flat()),
  };
}

/** The engine gives its defaults to keys that are absent, not to those that are undefined. */
const given = <Options extends object>(options: Options): Options =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;

/** The page's own settings, over the caller's, over those that were saved with the mockup. */
function engineOptions(own: Settings, options: CompareOptions, saved: Settings): Partial<EngineOptions> {
  const { method, scale, offset, selector, fix, tolerance, ignoreContent } = options;
  const perception = given(options.perception ?? {});
  if ((method ?? saved.method) !== 'websee' && Object.keys(perception).length > 0) {
    const message = 'The threshold, field of view, luminance and colour factor need --method websee.';
    throw new PixelblameError('bad-options', message);
  }
  return {
    ...given(saved),
    ...given({ method, scale, offset, selector, fix, tolerance, ignoreContent }),
    ...given(own),
    regions: [...(options.regions ?? saved.regions ?? []), ...(own.regions ?? [])],
    perception: { ...saved.perception, ...perception } as EngineOptions['perception'],
  };
}

/** `outputs` says which files to write, once the report is known and while the page is still at rest. */
export async function runComparison(
  target: string | Page | Locator,
  source: PictureSource,
  options: CompareUrlOptions & ComparePageOptions,
  outputs: (report: Report) => Pick<CompareOptions, 'picture' | 'report'>,
): Promise<Report> {
  const subject = typeof target === 'string' ? addressed(target, options) : await borrowed(target, options);
  const mockup = await readMockup(source, subject.url, subject.settings.width);
  const settings = engineOptions(subject.settings, options, mockup.settings);
  // The engine decodes the mockup while the browser starts, and waits for it only at its first request.
  const engine = loadEngine();
  const page = subject.open();
  page.catch(() => {}); // Reported by whichever request needs the page.
  const host: Host = {
    prepare: async (width) => (await page).prepare(width),
    capture: async (area) => (await page).capture(area),
    ask: async (request) => (await page).ask(request),
    progress: (stage) => options.onProgress?.(stage),
  };
  try {
    using comparison = await (await engine).compare(host, mockup.picture, settings);
    const report = withoutAccepted(comparison.report(), mockup.accepted);
    const wanted = outputs(report);
    if (wanted.picture) await writeOutput(wanted.picture, await (await page).picture(report));
    if (wanted.report) {
      const { illustrated } = await import('./html-report.ts');
      const html = illustrated({ report, mockupName: mockup.name, browser: (await page).browser }, comparison);
      await writeOutput(wanted.report, html);
    }
    return report;
  } catch (thrown) {
    throw namingPicture(mockup.name, thrown);
  } finally {
    await page.then((opened) => opened.close()).catch(() => {});
  }
}
