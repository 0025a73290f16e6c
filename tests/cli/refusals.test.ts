import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import sharp from 'sharp';
import { assertRefused, FOLDER, pixelblame, save, serve } from './harness.ts';

const png = await sharp({ create: { width: 800, height: 800, channels: 3, background: '#fff' } })
  .png()
  .toBuffer();
save('mockup.png', png);

const site = await serve({
  '/': '<p>Hello',
  '/silent': () => {},
  '/dot.png': (response) => response.end(png),
  // Only a comparison wakes these images: the first sends the page away while the second is waited for.
  '/leaving': `<div style="height: 20000px"></div>
    <img loading="lazy" src="/dot.png" onload="location = '/'"><img loading="lazy" src="/silent">`,
});
const compare = (page: string, ...rest: string[]) => pixelblame(['compare', page, 'mockup.png', ...rest]);

test('a bad mockup is refused before a browser is missed', async () => {
  const cut = save('cut.png', png.subarray(0, 100));
  assertRefused(await pixelblame(['compare', site.origin, cut], { CHROMIUM: 'absent' }), /cut\.png: .*truncated/);
  assertRefused(
    await pixelblame(['compare', site.origin, 'mockup.png'], { CHROMIUM: 'absent' }),
    /CHROMIUM is set to absent/,
  );
});

test('bad arguments say what is wanted', async () => {
  assertRefused(await compare(site.origin, '--viewport', '1280'), /such as 1280x800/);
  assertRefused(await compare(site.origin, '--scale', 'two'), /Give a number/);
  assertRefused(await compare(site.origin, '--luminance', '50'), /need --method websee/);
  assertRefused(await compare(site.origin, '--picture', 'absent/out.png'), /Cannot write absent\/out\.png/);
  assertRefused(await compare('absent.html'), /no file absent\.html/);
  assertRefused(await compare('ftp://127.0.0.1/'), /not a valid http, https or file URL/);
  assertRefused(await pixelblame(['compare']), /missing required argument/);
});

test('a bad regions file is named', async () => {
  const withRegions = (content: string) => compare(site.origin, '--regions', save('regions.json', content));
  assertRefused(await withRegions('[{'), /regions\.json is not JSON/);
  assertRefused(await withRegions('{"version": 2, "regions": []}'), /version 2/);
  assertRefused(await withRegions('[{"kind": "blur", "selector": "p"}]'), /blur/);
});

test('a server that has gone is named', async () => {
  const gone = await serve({});
  await gone.close();
  assertRefused(await compare(gone.origin), /connection was refused\. Check that the server is running/);
});

test('an error page is not compared', async () => {
  assertRefused(await compare(`${site.origin}/absent`), /HTTP 404/);
});

test('a selector that is no CSS is named', async () => {
  assertRefused(await compare(site.origin, '--wait-for', 'p[['), /--wait-for p\[\[ is not valid CSS/);
});

test('a server that never answers is given up on', async () => {
  assertRefused(await compare(`${site.origin}/silent`, '--timeout', '1'), /did not (load|answer) in 1 s/);
});

test('a page that navigates mid-run is named', async () => {
  assertRefused(await compare(`${site.origin}/leaving`), /The page navigated/);
});

test('a program that is no browser is named', async () => {
  const run = await pixelblame(['compare', site.origin, 'mockup.png'], { CHROMIUM: process.execPath });
  assertRefused(run, /did not start \(.*bad option/);
});

test('an interrupted run leaves no profile behind', async () => {
  const TMPDIR = mkdtempSync(join(FOLDER, 'tmp'));
  const profiles = () => readdirSync(TMPDIR).filter((name) => name.startsWith('pixelblame-'));
  const interruption = new AbortController();
  let during: string[] = [];
  const { origin } = await serve({
    '/': () => {
      during = profiles();
      interruption.abort();
    },
  });
  const { status } = await pixelblame(['compare', origin, 'mockup.png'], { TMPDIR }, interruption.signal);
  assert.deepEqual([status, during.length, readdirSync(TMPDIR)], [143, 1, []]);
});
