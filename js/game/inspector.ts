// Owns the worker. It starts on first use, and afresh after a crash or a change of model.
import { PixelblameError } from '../runtime/failure.ts';
import { overMessages, type Remote } from '../runtime/rpc.ts';
import { type CustomModel, readModel, writeModel } from './model-store.ts';
import type { GameWorkerFunctions, Inspection } from './worker.ts';

/** Pictures and models alike; GLIB's own network takes 69. */
const MAX_MEGABYTES = 256;

interface Running {
  modelId: string | undefined;
  loaded: Promise<Remote<GameWorkerFunctions>>;
  stop(reason?: Error): void;
}

let running: Running | undefined;

function start(model: CustomModel | undefined): Running {
  const worker = new Worker('game-worker.js', { type: 'module' });
  const { remote, close } = overMessages<GameWorkerFunctions>(worker, {});
  const stop = (reason = new Error('The model was replaced during the check. Check again.')): void => {
    if (running === started) running = undefined;
    worker.terminate();
    close(reason);
  };
  worker.onerror = (event) => stop(new Error(event.message ?? 'The glitch detector could not be loaded.'));
  const loaded = remote.load(model?.onnx).then(() => remote);
  loaded.catch(stop);
  const started = { modelId: model?.id, loaded, stop };
  return started;
}

function refuseIfHuge({ size }: Blob): void {
  if (size > MAX_MEGABYTES * 2 ** 20) {
    throw new PixelblameError('too-large', `The file is larger than the limit of ${MAX_MEGABYTES} MB.`);
  }
}

/** Resolves once the chosen model is ready. */
export async function prepare(): Promise<Remote<GameWorkerFunctions>> {
  const model = await readModel();
  if (running && running.modelId !== model?.id) running.stop();
  running ??= start(model);
  return running.loaded;
}

export async function inspect(frame: Blob | ImageData): Promise<Inspection> {
  if (frame instanceof Blob) refuseIfHuge(frame);
  return (await prepare()).inspect(frame).catch((error: PixelblameError) => {
    // After a trap the module's memory cannot be trusted.
    if (error.code === 'internal' || error.code === 'bad-model') running?.stop();
    throw error;
  });
}

/** Keeps `file` only if it loads and runs; until then the earlier model stays. */
export async function adoptModel(file: File, stopped: AbortSignal): Promise<void> {
  refuseIfHuge(file);
  // A copy, since a File is only a reference to the disk.
  const model = { id: crypto.randomUUID(), name: file.name, onnx: new Blob([await file.arrayBuffer()]) };
  const trial = start(model);
  const cancel = () => trial.stop(new PixelblameError('cancelled', 'The earlier model is still in use.'));
  stopped.addEventListener('abort', cancel);
  await trial.loaded.finally(() => stopped.removeEventListener('abort', cancel));
  running?.stop();
  running = trial;
  await writeModel(model);
}
