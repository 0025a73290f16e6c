import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findBrowser, isRoot, NO_BROWSER } from '../js/node/find-browser.ts';
import { ROOT } from './shell.ts';

const succeeds = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
    .status === 0;

/** Never asks for a password: without the right to install, it fails and the next way is tried. */
const aptGet = (...args: string[]): boolean =>
  isRoot() ? succeeds('apt-get', ...args) : succeeds('sudo', '--non-interactive', 'apt-get', ...args);

const INSTALLERS = [
  () => aptGet('update', '-qq') && aptGet('install', '-qq', '--no-install-recommends', 'chromium', 'fonts-liberation'),
  () =>
    succeeds(process.execPath, join(ROOT, 'node_modules/playwright-core/cli.js'), 'install', '--no-shell', 'chromium'),
];

/** The path of a Chromium or Chrome, installed first if there is none. Child processes find it in CHROMIUM. */
export async function ensureBrowser(): Promise<string> {
  let found = await findBrowser();
  if (!found) console.error('No Chromium or Chrome was found; installing Chromium.');
  for (const install of INSTALLERS) {
    if (!found && install()) found = await findBrowser();
  }
  if (!found) throw new Error(NO_BROWSER);
  process.env.CHROMIUM = found;
  return found;
}
