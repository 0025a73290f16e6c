// Mockups drawn by Firefox, whose glyphs, corners and scaled images differ from Chromium's.
import path from 'node:path';
import puppeteer from 'puppeteer-core';
import { browserVersion, executable, settle, VIEWPORT } from './browser.js';
import { digest, remember } from './cache.js';
import { serve } from './site.js';
import { largestMove, rectsOf } from './survey.js';

/** A page that Firefox lays out further from Chromium than this really differs, and would test nothing about text. */
const MAX_MOVE = 2;
const SCALES = [1, 2];

async function draw(tab, { site, survey, folder }, scale) {
  const server = await serve(site);
  try {
    await tab.setViewport({ ...VIEWPORT, deviceScaleFactor: scale });
    await tab.goto(server.url);
    await tab.addStyleTag({ content: '* { scrollbar-width: none !important }' });
    await settle(tab);
    const move = largestMove(await rectsOf(tab), survey.rects);
    if (move > MAX_MOVE)
      return { dropped: Number.isFinite(move) ? `a box moves ${Math.round(move)} px` : 'lines break differently' };
    const name = `firefox-${scale}x.png`;
    await tab.screenshot({ fullPage: true, path: path.join(folder, name) });
    return { name };
  } finally {
    server.close();
  }
}

/** The names of each subject's mockups, drawn first if they are not in the cache. */
export async function firefoxMockups(subjects, progress) {
  const mockups = new Map();
  if (subjects.size === 0) return mockups;
  const executablePath = executable('FIREFOX', ['firefox-esr', 'firefox']);
  const version = digest(browserVersion(executablePath));
  let browser;
  let tab;
  try {
    for (const subject of subjects) {
      mockups.set(subject, []);
      for (const scale of SCALES) {
        const { name, dropped } = await remember(
          path.join(subject.folder, `firefox-${version}-${scale}x.json`),
          async () => {
            browser ??= await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
            tab ??= await browser.newPage();
            return draw(tab, subject, scale);
          },
        );
        if (name) mockups.get(subject).push(name);
        else progress(`dropped Firefox's ${scale}x mockup of ${subject.site.page.name}: ${dropped}`);
      }
    }
  } finally {
    await browser?.close();
  }
  return mockups;
}
