// Pages behind a login: through a saved state, and through a browser that is already running.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../js/node/find-browser.ts';
import { DISABLED_FEATURES } from '../../js/node/launch.ts';
import { assertRefused, compare, drawMockups, FOLDER, pixelblame, save, serve } from './harness.ts';

const account = (name: string) => `<!doctype html><h1 style="font: 40px sans-serif">Welcome back, <b>${name}</b></h1>`;

await drawMockups(800, { 'account.png': account('member') });
const { origin } = await serve({
  '/account': (response) =>
    response.req.headers.cookie === 'session=open'
      ? response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(`${account('')}<script>document.querySelector('b').textContent = localStorage.name</script>`)
      : response.writeHead(401).end('Log in'),
  '/login': `<script>document.cookie = 'session=open'; localStorage.name = 'member'</script>`,
});
const PAGE = [`${origin}/account`, 'account.png'];
const LAUNCH = { executablePath: await findBrowser(), args: [`--disable-features=${DISABLED_FEATURES}`] };

test('a running browser lends its login and keeps its tabs, and a saved login works anywhere', async (t) => {
  const profile = join(FOLDER, 'profile');
  const args = [...LAUNCH.args, '--remote-debugging-port=0'];
  const user = await chromium.launchPersistentContext(profile, { ...LAUNCH, args });
  t.after(() => user.close());
  const tab = await user.newPage();
  await tab.goto(`${origin}/login`);
  const login = save('login.json', JSON.stringify(await user.storageState()));
  const endpoint = `http://127.0.0.1:${readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n')[0]}`;

  const closed = user
    .waitForEvent('page', { timeout: 0 })
    .then((opened) => opened.isClosed() || opened.waitForEvent('close', { timeout: 0 }));
  assert.equal((await compare(...PAGE, '--connect', endpoint)).verdict, 'match');
  await closed;
  assert.deepEqual(await tab.evaluate(() => [location.pathname, innerWidth]), ['/login', 1280]);

  await user.clearCookies();
  assertRefused(await pixelblame(['compare', ...PAGE, '--connect', endpoint]), /HTTP 401/);
  assert.equal((await compare(...PAGE, '--connect', endpoint, '--storage-state', login)).verdict, 'match');
  assert.deepEqual(await user.cookies(), [], "the saved login stays out of the user's profile");
  await user.close();

  assert.equal((await compare(...PAGE, '--storage-state', login)).verdict, 'match');
  const server = await chromium.launchServer({ ...LAUNCH, host: '127.0.0.1' });
  t.after(() => server.close());
  assert.equal((await compare(...PAGE, '--connect', server.wsEndpoint(), '--storage-state', login)).verdict, 'match');
});

test('a browser that is not there is named, without its token', async () => {
  const gone = await serve({});
  await gone.close();
  const run = await pixelblame(['compare', ...PAGE, '--connect', `${gone.origin}/?token=secret`]);
  assertRefused(run, /No browser answered at http:\/\/127\.0\.0\.1:\d+ \(ECONNREFUSED\)/);
  assert.doesNotMatch(run.stderr, /secret/);
  assertRefused(await pixelblame(['compare', ...PAGE, '--connect', '9222']), /needs an http:\/\/ or ws:\/\/ address/);
});

test('a file that holds no login is refused', async () => {
  const withState = (content: string) => pixelblame(['compare', ...PAGE, '--storage-state', save('bad.json', content)]);
  assertRefused(await withState('{}'), /bad\.json is not a saved login state/);
  assertRefused(await withState('session=open'), /bad\.json is not JSON/);
});
