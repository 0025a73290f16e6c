// The illustrative example of the WebSee paper (figure 1), rebuilt.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Report } from '../../js/runtime/generated/protocol.ts';
import { compare, drawMockups, save, serve } from './harness.ts';

const NEWS_STYLE = 'font-size: 12px; color: red; font-weight: bold';
const LOGO = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0H2L1 1Z" fill="navy"/></svg>',
)}`;

const INTENDED = { logo: 120, align: 'left', advert: 'gold', news: 'The news will go here.', newsStyle: NEWS_STYLE };
const LIVE = { ...INTENDED, advert: 'teal', news: 'The library opens late on Friday, and closes at noon on Saturday.' };
const FAULTY = { ...LIVE, logo: 160, align: 'right' };

const login = ({ logo, align, advert, news, newsStyle }: typeof INTENDED) => `<!doctype html>
  <style>
    body { margin: 20px; font: 16px sans-serif }
    header { height: 200px }
    td { height: 140px }
    .label { width: 120px; text-align: ${align} }
    aside { position: absolute; top: 20px; right: 20px; width: 220px }
    #advert { height: 200px; background: ${advert} }
    #news { height: 120px; margin-top: 140px; ${newsStyle} }
  </style>
  <header><img id="logo" src="${LOGO}" width="${logo}"></header>
  <table>
    <tr><td class="label" id="username">Username</td><td><input></td></tr>
    <tr><td class="label" id="password">Password</td><td><input type="password"></td></tr>
  </table>
  <aside><div id="advert"></div><div id="news">${news}</div></aside>`;

await drawMockups(800, { 'oracle.png': login(INTENDED) });
const { origin } = await serve({
  '/live': login(LIVE),
  '/faulty': login(FAULTY),
  '/faulty-news': login({ ...FAULTY, newsStyle: 'font-size: 15px' }),
});
const regions = [
  { kind: 'exclude', rect: { x: 560, y: 20, width: 220, height: 200 } },
  { kind: 'dynamic-text', selector: '/html/body/aside/div[2]', style: NEWS_STYLE },
];
save('regions.json', JSON.stringify({ version: 1, regions }));

const websee = (path: string, ...flags: string[]) =>
  compare(origin + path, 'oracle.png', '--method', 'websee', ...flags);
/** The parts of the example in each cluster's result set. The paper ranks an only child, the logo, after its parent. */
const blamed = ({ findings }: Report) =>
  findings
    .map(({ suspects }) => String(suspects.map(({ selector }) => selector).filter((name) => /^#\w+$/.test(name))))
    .sort();

test('the logo and the two labels are three clusters', async () => {
  const report = await websee('/faulty', '--regions', 'regions.json');
  assert.deepEqual(blamed(report), ['#logo', '#password', '#username']);
  assert.match(report.suspects.find(({ selector }) => selector === '#logo')?.xpath ?? '', /header(\[1\])?\/img/);
  assert.ok(report.unchecked.some(({ selector, reason }) => selector === '#advert' && reason === 'excluded'));
});

test('the news box is reported when its style is wrong', async () => {
  const report = await websee('/faulty-news', '--regions', 'regions.json');
  assert.deepEqual(blamed(report), ['#logo', '#news', '#password', '#username']);
});

test('other news and another advertisement match only as special regions', async () => {
  assert.equal((await websee('/live', '--regions', 'regions.json')).verdict, 'match');
  assert.deepEqual(blamed(await websee('/live')), ['#advert', '#news']);
});

test('a large Δ accepts everything', async () => {
  assert.equal((await websee('/faulty', '--threshold-pixels', '100000')).verdict, 'match');
});
