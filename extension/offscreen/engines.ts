// Starting an engine takes longer than comparing a small page, so one is kept started.
import { type Engine, startEngine } from '../../js/runtime/engine-client.ts';
import type { Host } from '../../js/runtime/host.ts';
import type { Picture } from './pictures.ts';

/** A screen at 2x. A larger mockup's captures take far longer than claiming its memory, which an idle engine would hold. */
const WARMED_PIXELS = 2880 * 1800;

/** Its host is filled in when it is taken. */
interface Spare {
  engine: Engine;
  host: Host;
}

let spare: Spare | undefined;

function start(): Spare {
  const host = {} as Host;
  return { engine: startEngine('engine-worker.js', host), host };
}

/** Call it while nothing else is under way, with the mockup that is likely to be compared next. */
export function prepareEngine(mockup?: Picture): void {
  if (spare) return;
  spare = start();
  const isSmall = mockup && mockup.size.width * mockup.size.height <= WARMED_PIXELS;
  // Whatever goes wrong here does so again in the comparison, which says why.
  if (isSmall) spare.engine.remote.warmUp(mockup.picture).catch(() => undefined);
}

export function takeEngine(host?: Host): Engine {
  const taken = spare ?? start();
  spare = undefined;
  Object.assign(taken.host, host);
  return taken.engine;
}
