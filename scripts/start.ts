// `npm start`: shows the main job on the demo page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { ensureBrowser } from './browser.ts';
import { DEMO_MOCKUP, drawDemoMockup, serveDemo } from './demo.ts';
import { EXTENSION } from './extension.ts';
import { launchWithExtension } from './extension-browser.ts';
import { DIST } from './shell.ts';

const INSTALLING = `To use it in your own browser, open chrome://extensions, turn on Developer mode, and load ${EXTENSION} unpacked.`;

async function showInBrowser(url: string): Promise<void> {
  const { browser, extension } = await launchWithExtension({
    headless: false,
    args: ['--window-size=1600,1000'],
    ignoreDefaultArgs: ['--enable-automation'],
  });
  const page = (await browser.pages())[0] as Page;
  await page.goto(url);
  await extension.triggerAction(page);
  console.log(`The demo is open at ${url}, with Pixelblame's panel beside it.
Give the panel this mockup, which the page also offers at its top:

  ${DEMO_MOCKUP}

On other tabs, click Pixelblame in the toolbar's extensions menu. Close the browser to stop.
${INSTALLING}`);
}

async function showInTerminal(url: string): Promise<void> {
  const picture = join(DIST, 'demo-comparison.png');
  console.log('There is no display, so the command line compares the demo page with its mockup.\n');
  const command = [join(DIST, 'cli.js'), 'compare', url, DEMO_MOCKUP, '--fix', '--picture', picture];
  const [status] = await once(spawn(process.execPath, command, { stdio: 'inherit' }), 'exit');
  // The demo is meant to differ, which the command says with status 1.
  if (status !== 1) process.exit(2);
  console.log(`\nThe page with its findings outlined: ${picture}\nThe mockup: ${DEMO_MOCKUP}\n${INSTALLING}`);
}

await ensureBrowser();
const url = await serveDemo();
await drawDemoMockup(url);
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
await (hasDisplay ? showInBrowser(url) : showInTerminal(url));
