import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findBrowser, findProgram, isRoot, NO_BROWSER } from '../js/node/find-browser.ts';
import { ROOT } from './shell.ts';

const succeeds = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
    .status === 0;

/** Never asks for a password: without the right to install, it fails and the next way is tried. */
const aptGet = (...args: string[]): boolean =>
  isRoot() ? succeeds('apt-get', ...args) : succeeds('sudo', '--non-interactive', 'apt-get', ...args);

const aptInstall = (...packages: string[]): boolean =>
  aptGet('update', '-qq') && aptGet('install', '-qq', '--no-install-recommends', ...packages);

const INSTALLERS = [
  () => aptInstall('chromium', 'fonts-liberation'),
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

const FIREFOXES = ['firefox-esr', 'firefox', '/Applications/Firefox.app/Contents/MacOS/firefox'];

/** The path of FIREFOX, or of a Firefox that is installed first if there is none. */
export function ensureFirefox(): string {
  const find = (): string | undefined => findProgram(...(process.env.FIREFOX ? [process.env.FIREFOX] : FIREFOXES));
  if (!find() && !process.env.FIREFOX) aptInstall('firefox-esr', 'fonts-liberation');
  const found = find();
  if (!found) throw new Error('No Firefox was found. Install Firefox 153 or later, or set FIREFOX to its path.');
  return found;
}

/** The path of Xvfb, installed first if it is missing, with the software OpenGL that gives Firefox WebGL. */
export function ensureXvfb(): string {
  if (!findProgram('Xvfb')) aptInstall('xvfb', 'libegl1', 'libgl1-mesa-dri');
  const found = findProgram('Xvfb');
  if (!found) throw new Error('No Xvfb was found. Install it, for example with "apt-get install xvfb".');
  return found;
}
