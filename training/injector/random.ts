/** Random choices for the injector. */

export function between(low: number, high: number): number {
  return low + Math.random() * (high - low);
}

export function chance(probability: number): boolean {
  return Math.random() < probability;
}

export function pick<T>(items: readonly T[]): T {
  return items[Math.floor(Math.random() * items.length)] as T;
}

export type Rgb = readonly [number, number, number];

/** What engines and drivers show for a missing material; GLIB's Rule(F) lists most of them. */
const FALLBACK_COLORS: readonly Rgb[] = [
  [255, 0, 255],
  [0, 0, 0],
  [255, 255, 255],
  [0, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
];

export function faultColor(): Rgb {
  return chance(0.6) ? pick(FALLBACK_COLORS) : [between(0, 255), between(0, 255), between(0, 255)];
}
