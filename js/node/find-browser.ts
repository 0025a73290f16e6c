import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { PixelblameError } from '../runtime/failure.ts';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

const INSTALLED = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ...['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)']
    .flatMap((name) => process.env[name] ?? [])
    .map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
];

export const NO_BROWSER =
  'No Chromium or Chrome was found. Install one (for example with "apt-get install chromium" or ' +
  '"npx playwright-core install chromium"), or set CHROMIUM to its path.';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const onPath = (command: string): string[] =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, command));

/** The first of these paths or commands that names a program. */
export const findProgram = (...names: string[]): string | undefined =>
  names.flatMap((name) => (name === basename(name) ? onPath(name) : name)).find(isProgram);

/** CHROMIUM, or else the first found on PATH, in the usual places, or among Playwright's downloads. */
export async function findBrowser(): Promise<string | undefined> {
  const chosen = process.env.CHROMIUM;
  if (chosen) {
    const found = findProgram(chosen);
    if (found) return found;
    throw new PixelblameError('bad-options', `CHROMIUM is set to ${chosen}, which is no program. Correct or unset it.`);
  }
  const installed = findProgram(...COMMANDS, ...INSTALLED);
  return installed ?? [(await import('playwright-core')).chromium.executablePath()].find(isProgram);
}

/** Chromium refuses to start its sandbox as root. */
export const isRoot = (): boolean => process.getuid?.() === 0;
