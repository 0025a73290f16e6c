import type { Locator, Page } from 'playwright-core';
import { loadEngine } from '../node/engine.ts';
import { checkOutput, namingPicture, writeOutput } from '../node/files.ts';
import { lentPage } from '../node/lent-page.ts';
import { LivePage } from '../node/live-page.ts';
import { isLocator, pageOf } from '../node/locators.ts';
import { type Mockup, readMockup, withoutAccepted } from '../node/mockup.ts';
import { ownTab } from '../node/own-tab.ts';
import { pageUrl } from '../node/visit.ts';
import { PixelblameError } from '../runtime/failure.ts';
import type { CssSize, CompareOptions as EngineOptions, Report, Stage } from '../runtime/generated/protocol.ts';
import type { Host } from '../runtime/host.ts';
import type { Settings } from '../runtime/mockup-file.ts';
import type { BrowserOptions, PictureSource } from './options.ts';

export interface CompareOptions extends Omit<Settings, 'width'> {
  /** Try the fixes in the live page, and say which were verified. */
  fix?: boolean;
  /** How long the page may take to load, or to answer at any later step. 60 by default. */
  timeoutSeconds?: number;
  /** Where to save a PNG of the page with the findings outlined and numbered. */
  picture?: string;
  /** Where to save the report as one HTML file. */
  report?: string;
  onProgress?(stage: Stage): void;
}

/** For a page that is already open. */
export interface ComparePageOptions extends CompareOptions {
  /** Elements to leave out. The report lists them as not checked. */
  mask?: Locator[];
}

/** For a page that is given by its address. */
export interface CompareUrlOptions extends CompareOptions, BrowserOptions {
  /** The window, in CSS pixels. By default it is as wide as the mockup, and 800 tall. */
  viewport?: CssSize;
  /** A CSS selector that must be visible before the page is compared. */
  waitFor?: string;
}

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

async function run(subject: Subject, mockup: Mockup, options: CompareOptions): Promise<Report> {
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
    if (options.picture) await writeOutput(options.picture, await (await page).picture(report));
    if (options.report) {
      const { illustrated } = await import('../node/html-report.ts');
      const html = illustrated({ report, mockupName: mockup.name, browser: (await page).browser }, comparison);
      await writeOutput(options.report, html);
    }
    return report;
  } catch (thrown) {
    throw namingPicture(mockup.name, thrown);
  } finally {
    await page.then((opened) => opened.close()).catch(() => {});
  }
}

/**
 * Compares a page with its mockup, and names the elements at fault. The page is a URL or an HTML file, which is opened
 * in a headless Chromium. The mockup is a PNG, JPEG, WebP or GIF, or the extension's export of saved mockups.
 */
export function compare(page: string, mockup: PictureSource, options?: CompareUrlOptions): Promise<Report>;
/** Compares an open Playwright page, or one element of it, at the size that it has. The page is left as it was found. */
export function compare(page: Page | Locator, mockup: PictureSource, options?: ComparePageOptions): Promise<Report>;
export async function compare(
  page: string | Page | Locator,
  mockup: PictureSource,
  options: CompareUrlOptions & ComparePageOptions = {},
): Promise<Report> {
  const subject = typeof page === 'string' ? addressed(page, options) : await borrowed(page, options);
  const inputs = [page, mockup, options.storageState].filter((input) => typeof input === 'string');
  for (const output of [options.picture, options.report]) if (output) await checkOutput(output, inputs);
  return run(subject, await readMockup(mockup, subject.url, subject.settings.width), options);
}
