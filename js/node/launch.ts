import { createRequire } from 'node:module';
import type { Browser } from 'playwright-core';
import { PixelblameError } from '../runtime/failure.ts';
import { spawnChromium } from './chromium-process.ts';
import { findBrowser, isRoot, NO_BROWSER } from './find-browser.ts';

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

const START_LIMIT_MS = 120_000;

const FLAGS = [
  '--headless',
  '--no-startup-window',
  `--disable-features=${DISABLED_FEATURES}`,
  // A page is drawn as in Playwright's own screenshots: sRGB, no scrollbars, a mouse, WebGL without a GPU.
  '--force-color-profile=srgb',
  '--hide-scrollbars',
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  '--enable-unsafe-swiftshader',
  '--enable-features=CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies',
  '--disable-field-trial-config',
  // With partial raster, the pixels of a rounded corner depend on the order of repaints.
  '--disable-partial-raster',
  // Nothing is slowed for being out of sight, and nothing waits for a person.
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-back-forward-cache',
  '--disable-hang-monitor',
  '--no-first-run',
  '--password-store=basic',
  '--use-mock-keychain',
  '--mute-audio',
  // The browser does no errands of its own.
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-extensions-with-background-pages',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-sync',
  '--disable-updater-scheduler',
  '--metrics-recording-only',
  '--optimization-guide-performance-class=8',
  // Containers give /dev/shm too little room for a tall screenshot.
  '--disable-dev-shm-usage',
];

/** Importing it as a module would first scan all of its CommonJS source for exports. */
export const playwright = (): typeof import('playwright-core') => createRequire(import.meta.url)('playwright-core');

/** A headless Chromium. The caller closes it. */
export async function launchBrowser(extraArguments: string[] = []): Promise<Browser> {
  const executable = await findBrowser();
  if (!executable) throw new PixelblameError('capture-failed', NO_BROWSER);
  // Loading Playwright takes as long as starting Chromium, so Chromium is not left for Playwright to start.
  const started = spawnChromium(executable, [...FLAGS, ...(isRoot() ? ['--no-sandbox'] : []), ...extraArguments]);
  try {
    const connected = playwright().chromium.connectOverCDP(started, {
      timeout: START_LIMIT_MS,
      artifactsDir: started.profile,
    });
    return await Promise.race([connected, started.ended]);
  } catch (error) {
    started.close();
    const lastWords = started.log.trim().split('\n').at(-1) || (error as Error).message.split('\n')[0];
    const cause = !isRoot() && /sandbox/i.test(started.log) ? 'its sandbox is not available here' : lastWords;
    const message = `${executable} did not start (${cause}). Set CHROMIUM to a Chromium or Chrome that runs here.`;
    throw new PixelblameError('capture-failed', message);
  }
}
