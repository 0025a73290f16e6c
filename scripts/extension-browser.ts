// A browser with the built extension in it, for `npm start`, the tests and the benchmark.
import { type Browser, type Extension, type LaunchOptions, launch } from 'puppeteer-core';
import { isRoot } from '../js/node/find-browser.ts';
import { DISABLED_FEATURES } from '../js/node/launch.ts';
import { ensureBrowser } from './browser.ts';
import { EXTENSION } from './extension.ts';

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
  return { browser, extension: (await browser.extensions()).get(id) as Extension };
}
