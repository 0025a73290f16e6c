/** Interleaving spreads the machine's other work evenly over the contenders. */
export async function bestOf<Name extends string>(rounds: number, contenders: Record<Name, () => unknown>) {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(contenders) as Name[]) {
      const started = performance.now();
      await contenders[name]();
      best[name] = Math.min(best[name] ?? Infinity, Number((performance.now() - started).toFixed(1)));
    }
  }
  return best;
}
