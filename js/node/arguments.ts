// Parsers for the values of options.
import { InvalidArgumentError } from 'commander';
import type { CssPoint, CssSize } from '../runtime/generated/protocol.ts';

/** Beyond any real screen, and well inside what Chromium can draw. */
const MAX_VIEWPORT_SIDE = 10_000;

export function numberFrom(least: number, most: number, kind?: 'whole'): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= least && value <= most && (!kind || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${kind ? 'whole ' : ''}number from ${least} to ${most}.`);
  };
}

export function parseViewport(text: string): CssSize {
  const [, width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.map(Number) ?? [];
  if ([width, height].every((side) => side >= 1 && side <= MAX_VIEWPORT_SIDE)) return { width, height };
  throw new InvalidArgumentError(`Give a width and a height from 1 to ${MAX_VIEWPORT_SIDE}, such as 1280x800.`);
}

export function parseOffset(text: string): CssPoint {
  const [, x, y] = /^(-?\d{1,6}(?:\.\d+)?), ?(-?\d{1,6}(?:\.\d+)?)$/.exec(text)?.map(Number) ?? [];
  if (x !== undefined && y !== undefined) return { x, y };
  throw new InvalidArgumentError('Give two numbers of CSS pixels, such as 0,120.');
}
