// pixelblame compare
import { PixelblameError } from '../runtime/failure.ts';
import type { CompareOptions, CssSize, Perception, Stage } from '../runtime/generated/protocol.ts';
import type { Host } from '../runtime/host.ts';
import type { Settings } from '../runtime/mockup-file.ts';
import { describeReport } from './describe-report.ts';
import { loadEngine } from './engine.ts';
import { checkOutput, namingPicture, writeOutput } from './files.ts';
import { launchBrowser } from './launch.ts';
import { LivePage } from './live-page.ts';
import { ALLOW_LOCAL_FILES } from './local-files.ts';
import { readMockup, withoutAccepted } from './mockup.ts';
import { readRegions } from './regions-file.ts';
import { exitStatus, printJson, printLines, showProgress } from './terminal.ts';
import { pageUrl } from './visit.ts';

interface CompareFlags extends Partial<Omit<CompareOptions, 'regions' | 'width' | 'perception'> & Perception> {
  viewport?: CssSize;
  regions?: string;
  waitFor?: string;
  timeout: number;
  picture?: string;
  json?: boolean;
}

const DEFAULT_VIEWPORT: CssSize = { width: 1280, height: 800 };

const STAGES: Record<Stage, string> = {
  preparing: 'Loading the page…',
  capturing: 'Capturing…',
  comparing: 'Comparing…',
  explaining: 'Finding the causes…',
  verifying: 'Trying fixes…',
};

/** The engine gives its defaults to keys that are absent, not to those that are undefined. */
const given = <Options extends object>(options: Options): Options =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;

/** The flags, over the settings that were saved with the mockup. */
async function engineOptions(flags: CompareFlags, saved: Settings): Promise<Partial<CompareOptions>> {
  const { method, scale, offset, selector, fix, tolerance, ignoreContent } = flags;
  const { thresholdPixels, fieldOfView, luminance, colorFactor } = flags;
  const perception = given({ thresholdPixels, fieldOfView, luminance, colorFactor });
  if ((method ?? saved.method) !== 'websee' && Object.keys(perception).length > 0) {
    const message = '--threshold-pixels, --field-of-view, --luminance and --color-factor need --method websee.';
    throw new PixelblameError('bad-options', message);
  }
  const regions = flags.regions === undefined ? undefined : await readRegions(flags.regions);
  const width = flags.viewport?.width;
  const chosen = given({ method, width, scale, offset, selector, fix, tolerance, ignoreContent, regions });
  return { ...given(saved), ...chosen, perception: { ...saved.perception, ...perception } as Perception };
}

export async function compare(typedPage: string, mockupPath: string, flags: CompareFlags): Promise<number> {
  const visit = { url: pageUrl(typedPage), waitFor: flags.waitFor, timeoutSeconds: flags.timeout };
  const mockup = await readMockup(mockupPath, visit.url, flags.viewport?.width);
  const options = await engineOptions(flags, mockup.settings);
  if (flags.picture) await checkOutput(flags.picture, [typedPage, mockupPath, flags.regions ?? []].flat());

  // The engine decodes the mockup while the browser starts, and waits for it only at its first request.
  const engine = loadEngine();
  const browser = launchBrowser(visit.url.protocol === 'file:' ? [ALLOW_LOCAL_FILES] : []);
  const page = browser.then((started) => LivePage.open(started, visit, flags.viewport ?? DEFAULT_VIEWPORT));
  page.catch(() => {}); // Reported by whichever request needs the page.
  const host: Host = {
    prepare: async (width) => (await page).prepare(width),
    capture: async (area) => (await page).capture(area),
    ask: async (request) => (await page).ask(request),
    progress: (stage) => showProgress(STAGES[stage]),
  };

  try {
    const comparison = await (await engine).compare(host, mockup.picture, options);
    const report = withoutAccepted(comparison.report(), mockup.accepted);
    if (flags.json) printJson(report);
    else printLines(describeReport(report));
    if (flags.picture) await writeOutput(flags.picture, await (await page).picture(report));
    return exitStatus(report.verdict);
  } catch (thrown) {
    throw namingPicture(mockupPath, thrown);
  } finally {
    // Not awaited, so that a failure is reported at once; the process lives until the browser has gone.
    browser.then((started) => started.close()).catch(() => {});
  }
}
