// Starting an engine takes longer than comparing a small page, so one is kept started.
import { type Engine, startEngine } from '../../js/runtime/engine-client.ts';
import type { Host } from '../../js/runtime/host.ts';

/** Its host is filled in when it is taken. */
let spare: { engine: Engine; host: Host } | undefined;

/** Call it while nothing else is under way. */
export function prepareEngine(): NonNullable<typeof spare> {
  const host = {} as Host;
  spare ??= { engine: startEngine('engine-worker.js', host), host };
  return spare;
}

export function takeEngine(host?: Host): Engine {
  const taken = prepareEngine();
  spare = undefined;
  Object.assign(taken.host, host);
  return taken.engine;
}
