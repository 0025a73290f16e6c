import type { EngineFunctions } from './engine-worker.ts';
import { PixelblameError } from './failure.ts';
import { overMessages, type Remote } from './rpc.ts';

export interface Engine<Functions = EngineFunctions> {
  remote: Remote<Functions>;
  /** Stops it even in mid-computation, frees its memory, and rejects its calls with `reason`. */
  stop(reason?: Error): void;
}

/** Each comparison gets a fresh worker, so a trap in one leaves nothing broken for the next. It may call `host`. */
export function startEngine<Functions = EngineFunctions>(script: string, host: object = {}): Engine<Functions> {
  const worker = new Worker(script, { type: 'module' });
  const link = overMessages<Functions>(worker, host);
  const stop = (reason: Error = new PixelblameError('cancelled', 'The comparison was cancelled.')): void => {
    worker.terminate();
    link.close(reason);
  };
  // A trap inside one of the engine's futures rejects no promise: it surfaces only here.
  worker.onerror = (event) => stop(new Error(event.message ?? 'The engine could not be loaded.'));
  return { remote: link.remote, stop };
}
