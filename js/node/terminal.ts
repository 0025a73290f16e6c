// Everything that the commands print passes through here.
import type { Verdict } from '../runtime/generated/protocol.ts';

export const EXIT = { nothingFound: 0, found: 1, failed: 2 } as const;

export const exitStatus = (verdict: Verdict): number => (verdict === 'match' ? EXIT.nothingFound : EXIT.found);

/** Characters with which a page or a file name could move the cursor, or reorder what is shown. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const spelledOut = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text from elsewhere, as one line that a terminal only displays. */
export const harmless = (text: string): string => text.replace(/[\t\r\n]+/g, ' ').replace(CONTROLS, spelledOut);

const colored = Boolean(process.stdout.isTTY) && process.stdout.hasColors();
const styled = (code: number) => (text: string) => (colored ? `\x1b[${code}m${harmless(text)}\x1b[0m` : harmless(text));

/** Each makes its text harmless, so they do not nest. */
export const style = { bold: styled(1), dim: styled(2), red: styled(31), green: styled(32), yellow: styled(33) };

export function printLines(lines: string[]): void {
  showProgress('');
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: object): void {
  printLines([JSON.stringify(value).replace(CONTROLS, spelledOut)]);
}

export function complain(message: string): void {
  showProgress('');
  process.stderr.write(`pixelblame: ${harmless(message)}\n`);
}

/** One line that replaces itself. Logs and pipes get none. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${harmless(text)}`);
}

const LOG_INTERVAL_MS = 5000;
let lastLogged = performance.now();

/** For work that takes minutes: as `showProgress`, but logs and pipes get a line now and then. */
export function showLongProgress(text: string): void {
  showProgress(text);
  if (process.stderr.isTTY || performance.now() - lastLogged < LOG_INTERVAL_MS) return;
  lastLogged = performance.now();
  process.stderr.write(`${harmless(text)}\n`);
}
