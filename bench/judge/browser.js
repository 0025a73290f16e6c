// One Chromium at a time, confined to the loopback address.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { CACHE, digest } from './cache.js';
import { decode } from './pixels.js';
import { serve } from './site.js';

export const VIEWPORT = { width: 1280, height: 800 };

/** The program named by the environment variable, or the first of `names` on PATH. */
export function executable(variable = 'CHROMIUM', names = ['chromium', 'chromium-browser']) {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const found = process.env[variable] || onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${names[0]} not found: put it on PATH or set ${variable}`);
  return found;
}

export const browserVersion = (program = executable()) =>
  execFileSync(program, ['--version'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }).trim();

let running;

export async function closeBrowser() {
  await running?.browser.close();
  running = undefined;
}

/** The environment in which Chromium draws text with these fontconfig settings instead of the machine's. */
function environmentWith(fonts) {
  if (!fonts) return process.env;
  const edits = Object.entries(fonts)
    .map(([name, value]) => `<edit name="${name}" mode="assign"><const>${value}</const></edit>`)
    .join('');
  const file = path.join(CACHE, `fonts-${digest(edits)}.conf`);
  const usual = process.env.FONTCONFIG_FILE ?? '/etc/fonts/fonts.conf';
  fs.writeFileSync(
    file,
    `<fontconfig><include>${usual}</include><match target="pattern">${edits}</match><match target="font">${edits}</match></fontconfig>`,
  );
  return { ...process.env, FONTCONFIG_FILE: file };
}

async function tabFor(scale, fonts) {
  const key = JSON.stringify([scale, fonts]);
  if (running?.key !== key) {
    await closeBrowser();
    const args = [
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--disable-partial-raster', // otherwise rounded corners depend on the order of repaints
    ];
    running = {
      key,
      browser: await chromium.launch({ executablePath: executable(), args, env: environmentWith(fonts) }),
    };
    const context = await running.browser.newContext({ viewport: VIEWPORT, deviceScaleFactor: scale });
    context.setDefaultTimeout(120_000);
    await context.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => route.abort(),
    );
    running.tab = await context.newPage();
    running.devtools = await context.newCDPSession(running.tab);
  }
  return running.tab;
}

/** Opens the site with `files` replaced and resolves to `use(tab, requestedUrls)`. */
export async function visit(site, { files, scale = 1, fonts }, use) {
  const tab = await tabFor(scale, fonts);
  const server = await serve(site, files);
  const requested = [];
  const record = (request) => requested.push(new URL(request.url()));
  tab.on('request', record);
  try {
    await tab.goto(server.url);
    await settle(tab);
    return await use(tab, requested);
  } finally {
    tab.off('request', record);
    server.close();
  }
}

/** Waits for fonts and skips to the end of animations. */
export const settle = (tab) =>
  tab.evaluate(async () => {
    document.documentElement.getBoundingClientRect(); // layout starts the font loads
    await document.fonts.ready;
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
  });

/** The full page as a PNG, the ordinary way. */
export const screenshot = (tab) => tab.screenshot({ fullPage: true });

/** The same pixels at 1x, decoded; about three times faster because the PNG is barely compressed. */
export async function capture(tab) {
  const size = await tab.evaluate(() => {
    const roots = [document.documentElement, document.body];
    return {
      width: Math.max(...roots.flatMap((root) => [root.scrollWidth, root.offsetWidth, root.clientWidth])),
      height: Math.max(...roots.flatMap((root) => [root.scrollHeight, root.offsetHeight, root.clientHeight])),
    };
  });
  const { data } = await running.devtools.send('Page.captureScreenshot', {
    optimizeForSpeed: true,
    captureBeyondViewport: size.width > VIEWPORT.width || size.height > VIEWPORT.height,
    clip: { x: 0, y: 0, width: Math.min(size.width, 4000), height: Math.min(size.height, 30_000), scale: 1 },
  });
  return decode(Buffer.from(data, 'base64'));
}
