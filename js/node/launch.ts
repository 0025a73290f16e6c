import { createRequire } from 'node:module';
import type { Browser } from 'playwright-core';
import { PixelblameError } from '../runtime/failure.ts';
import { findBrowser, isRoot, NO_BROWSER } from './find-browser.ts';

/** Chromium heeds only the last such list, so this one repeats what matters of Playwright's. */
export const DISABLED_FEATURES = [
  // Nobody sees a headless browser's address bar, and drawing its popups takes a third of a run's processor time.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  // These would change which page is loaded, or when it is painted.
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'PaintHolding',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'DestroyProfileOnBrowserClose',
  // These would talk to the network on their own.
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
];

/** A headless Chromium. The caller closes it. */
export async function launchBrowser(extraArguments: string[] = []): Promise<Browser> {
  const executablePath = await findBrowser();
  if (!executablePath) throw new PixelblameError('capture-failed', NO_BROWSER);
  // Importing it as a module would first scan all of its CommonJS source for exports.
  const { chromium }: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');
  // With partial raster, the pixels of a rounded corner depend on the order of repaints.
  const args = ['--disable-partial-raster', `--disable-features=${DISABLED_FEATURES}`, ...extraArguments];
  return chromium.launch({ executablePath, args, chromiumSandbox: !isRoot() }).catch((error: Error) => {
    const cause = /sandbox/i.test(error.message.replaceAll('--no-sandbox', ''))
      ? 'its sandbox is not available here'
      : error.message.split('\n')[0];
    const message = `${executablePath} did not start (${cause}). Set CHROMIUM to a Chromium or Chrome that runs here.`;
    throw new PixelblameError('capture-failed', message);
  });
}
