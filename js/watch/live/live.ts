// Watching in real time. All work on pixels is done in two workers; this thread only passes messages.
import { PixelblameError } from '../../runtime/failure.ts';
import type { Look } from '../../runtime/generated/protocol.ts';
import { overMessages, type Remote } from '../../runtime/rpc.ts';
import type { Resumption, Update } from '../recording.ts';
import type { LayerSource } from './stack.ts';
import type { Handover, WorkerFunctions } from './worker.ts';

export interface LiveOptions {
  /** The address of the bundled worker.ts. */
  script: string;
  engine: Blob;
  from: Resumption;
  intended: Look[];
  onUpdate(update: Update): void;
  /** Nothing follows this. */
  onFailure(failure: Error): void;
}

export interface Live {
  watcher: Remote<WorkerFunctions>;
  /** Watches these from now on. They must have been arranged. */
  follow(layers: LayerSource[]): void;
  /** The model takes a moment to compile, and the other checks need not wait for it. */
  addModel(inference: Blob, model: Blob): Promise<void>;
  /** Resolves once the last update has been sent. */
  stop(): Promise<void>;
}

function startWorker({ script, onUpdate }: LiveOptions, onCrash: (failure: Error) => void) {
  const worker = new Worker(script);
  const { remote, close } = overMessages<WorkerFunctions>(worker, { update: onUpdate });
  worker.onerror = (event) => {
    // Or the page's own error handler would hear of it.
    event.preventDefault();
    onCrash(new Error(event.message ?? 'A worker could not be started.'));
  };
  return {
    remote,
    hand: (handover: Handover, moved: Transferable[]) => worker.postMessage({ handover }, moved),
    end(reason: Error) {
      worker.terminate();
      close(reason);
    },
  };
}

export async function startLive(options: LiveOptions): Promise<Live> {
  const { engine, from, intended, onUpdate } = options;
  let onFailure: LiveOptions['onFailure'] | undefined;

  function end(reason: Error): void {
    onFailure = undefined;
    watcher.end(reason);
    sampler.end(reason);
  }
  function fail(failure: Error): void {
    onFailure?.(failure);
    end(failure);
  }

  const [watcher, sampler] = [startWorker(options, fail), startWorker(options, fail)];
  await watcher.remote.watch(engine, from).catch((thrown) => {
    end(thrown);
    throw new PixelblameError('unscriptable', "The page's Content Security Policy forbids workers or WebAssembly.");
  });
  await watcher.remote.setIntended(intended);
  onFailure = options.onFailure;

  return {
    watcher: watcher.remote,
    follow(layers) {
      const moved = layers.flatMap(({ stream, still }) => (still ? [stream, still] : [stream]));
      watcher.hand({ layers }, moved);
      watcher.remote.follow().catch(fail);
    },
    async addModel(inference, model) {
      const { port1, port2 } = new MessageChannel();
      sampler.hand({ port: port1 }, [port1]);
      const gpu = await sampler.remote.serveSamples(engine, inference, model);
      onUpdate({ type: 'environment', environment: { gpu } });
      watcher.hand({ port: port2 }, [port2]);
      watcher.remote.keepSampling().catch(fail);
    },
    async stop() {
      // One that has crashed has nothing more to send.
      await watcher.remote.finish().catch(() => {});
      end(new PixelblameError('cancelled', 'Watching has stopped.'));
    },
  };
}
