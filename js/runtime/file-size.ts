import { PixelblameError } from './failure.ts';

/** The engine's own limit, applied before a file is read into memory. */
const MOST_MEGABYTES = 256;

export function checkFileSize(name: string, bytes: number, advice = 'Export it at a lower scale, or in parts.'): void {
  if (bytes <= MOST_MEGABYTES * 2 ** 20) return;
  throw new PixelblameError('too-large', `${name} is larger than ${MOST_MEGABYTES} MB. ${advice}`);
}
