// A browser with the built extension in it, for `npm start`, the tests and the benchmark.
import { type Browser, type Extension, type LaunchOptions, launch, type Target } from 'puppeteer-core';
import { isRoot } from '../js/node/find-browser.ts';
import { DISABLED_FEATURES } from '../js/node/launch.ts';
import { ensureBrowser } from './browser.ts';
import { EXTENSION } from './extension.ts';

/** A toolbar click is lost if it comes before the service worker has first run. */
export async function started(background: Target): Promise<void> {
  await (await background.worker())?.evaluate(async () => {
    while (!globalThis.chrome?.action?.onClicked.hasListeners())
      await new Promise((resolve) => setTimeout(resolve, 10));
    await chrome.runtime.getPlatformInfo();
  });
}

export async function launchWithExtension(options: LaunchOptions): Promise<{ browser: Browser; extension: Extension }> {
  const browser = await launch({
    executablePath: await ensureBrowser(),
    pipe: true,
    enableExtensions: true,
    // Pages are to meet what a user's do: a real window, and real scrollbars.
    defaultViewport: null,
    ignoreDefaultArgs: ['--hide-scrollbars'],
    ...options,
    args: [...(isRoot() ? ['--no-sandbox'] : []), `--disable-features=${DISABLED_FEATURES}`, ...(options.args ?? [])],
  });
  const id = await browser.installExtension(EXTENSION);
  await started(await browser.waitForTarget((target) => target.url().endsWith(`${id}/background.js`), { timeout: 0 }));
  return { browser, extension: (await browser.extensions()).get(id) as Extension };
}
