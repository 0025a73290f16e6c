import { digest } from './cache.js';

/** A random source that depends only on its arguments. */
export function seeded(...seed) {
  let draws = 0;
  const next = () => parseInt(digest(...seed, draws++), 16) / 16 ** 12;
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    chance: (probability) => next() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    shuffle: (items) =>
      items
        .map((item) => [next(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
    /** Picks a kind first and then an item of it, so that 500 table cells do not crowd out one header. */
    pickByKind(items, kindOf) {
      const kind = this.pick([...new Set(items.map(kindOf))]);
      return this.pick(items.filter((item) => kindOf(item) === kind));
    },
  };
}
