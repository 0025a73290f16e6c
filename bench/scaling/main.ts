// How the time and memory of `pixelblame compare` grow with the page.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { launchBrowser } from '../../js/node/launch.ts';
import { DIST } from '../../scripts/shell.ts';

const WIDTH = 1280;
const RUNS = Number(process.argv[2] ?? 3);
/** As large as the middle one of the judge's pages. */
const USUAL_SECTIONS = 5;
const MEGABYTE = 1e6;

const CSS = `body { margin: 0; font: 15px/22px sans-serif; color: #334; background: #f4f5f8 }
  h1 { margin: 0; padding: 20px 40px; background: #14213d; color: #fff }
  section { margin: 24px 40px; padding: 16px; background: #fff; border: 1px solid #dde; border-radius: 8px }
  table { width: 100%; border-collapse: collapse } td { padding: 6px; border-top: 1px solid #dde }
  b { padding: 2px 8px; background: #def; border-radius: 9px }`;
const FAULTS = {
  'A padding that pushes all': 'h1 { padding-top: 28px }',
  'A colour in every row': 'b { background: #fde }',
};

const word = (seed: number): string => ((seed * 2654435761) % 2 ** 31).toString(36);
const row = (seed: number): string =>
  `<tr>${[0, 1, 2, 3, 4].map((cell) => `<td><span>${word(seed * 5 + cell)}</span></td>`).join('')}<td><b>${seed}</b></td></tr>`;
const section = (at: number): string =>
  `<section><h2>Report ${word(at)}</h2><table>${Array.from({ length: 14 }, (_, index) => row(at * 14 + index + 1)).join('')}</table></section>`;
const page = (sections: number, fault = ''): string =>
  `<!doctype html><style>${CSS}${fault}</style><h1>Ledger</h1>${Array.from({ length: sections }, (_, at) => section(at)).join('')}`;

const folder = mkdtempSync(join(tmpdir(), 'pixelblame-scaling-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const [html, mockup] = [join(folder, 'page.html'), join(folder, 'mockup.png')];

async function drawMockup(sections: number): Promise<{ elements: number; height: number }> {
  const browser = await launchBrowser();
  const tab = await browser.newPage({ viewport: { width: WIDTH, height: 800 } });
  await tab.setContent(page(sections));
  const { height } = await sharp(await tab.screenshot({ fullPage: true, path: mockup })).metadata();
  const elements = await tab.locator('*').count();
  await browser.close();
  return { elements, height };
}

function compare(): { seconds: number; bytes: number } {
  const command = ['--import', new URL('peak-memory.mjs', import.meta.url).href, join(DIST, 'cli.js')];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [...command, 'compare', html, mockup, '--json'], {
    encoding: 'utf8',
    maxBuffer: 100 * MEGABYTE,
  });
  if (status !== 1 || JSON.parse(stdout).findings.length !== 1) throw new Error(`Not one finding: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, bytes: Number(stderr) };
}

const rows = [];
for (const sections of [USUAL_SECTIONS, 10 * USUAL_SECTIONS]) {
  const { elements, height } = await drawMockup(sections);
  for (const [fault, css] of Object.entries(FAULTS)) {
    writeFileSync(html, page(sections, css));
    const runs = Array.from({ length: RUNS }, compare);
    rows.push({
      fault,
      elements,
      height,
      seconds: Number(Math.min(...runs.map((run) => run.seconds)).toFixed(1)),
      'engine MB': Math.round(Math.max(...runs.map((run) => run.bytes)) / MEGABYTE),
      'allowed MB': Math.round((3 * 2 * WIDTH * height * 4) / MEGABYTE + 100),
    });
  }
}
console.table(rows);
