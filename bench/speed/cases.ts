// What is measured: a small and a large real page, as the judge prepares them, each right and with two faults.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../../js/node/launch.ts';
import type { CssSize } from '../../js/runtime/generated/protocol.ts';
// @ts-expect-error The judge is plain JavaScript.
import { Site, serve } from '../judge/site.js';

export type Fault = 'identical' | 'one label' | 'shifted';

export interface Case {
  name: string;
  size: 'small' | 'large';
  fault: Fault;
  url: string;
  viewport: CssSize;
  /** Paths of full-page screenshots: of the right page, and of this one. */
  mockup: string;
  screenshot: string;
}

const PAGES = [
  { size: 'small', name: 'adminlte-invoice', viewport: { width: 1920, height: 1080 }, label: '.page-header small' },
  { size: 'large', name: 'agency-landing', viewport: { width: 1440, height: 900 }, label: '.masthead .btn' },
] as const;

const faults = (label: string): [Fault, string][] => [
  ['identical', ''],
  ['one label', `${label} { color: #c00 !important }`],
  ['shifted', 'body { padding-top: 8px }'],
];

/** The servers last until the process exits. */
export async function prepareCases(folder: string): Promise<Case[]> {
  const listed = readFileSync(new URL('../judge/more-pages.json', import.meta.url), 'utf8');
  const entries: { name: string }[] = JSON.parse(listed);
  const browser = await launchBrowser();
  const cases: Case[] = [];
  try {
    for (const { size, name, viewport, label } of PAGES) {
      const site = new Site(entries.find((entry) => entry.name === name));
      const page = await browser.newPage({ viewport });
      const mockup = join(folder, `${size}-identical.png`);
      let height: number | undefined;
      for (const [fault, css] of faults(label)) {
        const html = site.html.replace('</head>', `<style>${css}</style></head>`);
        const { url } = await serve(site, { [site.entry]: html });
        const screenshot = join(folder, `${size}-${fault.replace(' ', '-')}.png`);
        await page.goto(url);
        // Both pictures of a pair have one size, which most peers insist on.
        height ??= await page.evaluate(() => document.documentElement.scrollHeight);
        await page.screenshot({ path: screenshot, fullPage: true, clip: { x: 0, y: 0, ...viewport, height } });
        cases.push({ name: `${viewport.width}×${height}, ${fault}`, size, fault, url, viewport, mockup, screenshot });
      }
    }
    return cases;
  } finally {
    await browser.close();
  }
}
