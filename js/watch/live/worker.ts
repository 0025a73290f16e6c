// Started twice by live.ts: to run the pipeline on every frame, and to take the samples that would hold that up.
import initEngine from '../../../dist/wasm/engine.js';
import initInference from '../../../dist/wasm/inference.js';
import { Detector } from '../../glitch/detector.ts';
import type { CssRect, Look, Sample, Signal } from '../../runtime/generated/protocol.ts';
import { overMessages, type Remote } from '../../runtime/rpc.ts';
import { drawnView, type View } from '../pens.ts';
import { Pipeline } from '../pipeline.ts';
import type { Resumption, Update } from '../recording.ts';
import { type SampleRequest, takeSample } from '../sampling.ts';
import { type Arrangement, followLayers, type LayerSource } from './stack.ts';

/** What cannot be copied, and so is handed over ahead of the call that needs it. */
export interface Handover {
  layers?: LayerSource[];
  /** To the other worker. */
  port?: MessagePort;
}

export interface OwnerFunctions {
  update(update: Update): void;
}

const TICK_MS = 100;
/** The sampler rests this many times as long as each sample took, so a machine that is short of time gets fewer. */
const REST = 3;

const handed: Handover = {};
const stopping = new AbortController();
let watching: { pipeline: Pipeline; now(): number } | undefined;
let arrangement: Arrangement;
let still: ImageBitmap | undefined;

function nameOfGpu(): string {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl');
  const unmasked = gl?.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  const name = gl?.getParameter(unmasked ?? gl.RENDERER) ?? 'No WebGL';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

function show(view: View): void {
  watching?.pipeline.frame(watching.now(), view);
}

async function keepSampling(port: MessagePort): Promise<void> {
  while (watching) {
    const request = watching.pipeline.request(watching.now());
    const started = performance.now();
    if (request) {
      port.postMessage(request, [request.frame.data.buffer]);
      const { data } = await new Promise<MessageEvent<Sample>>((resolve) =>
        Object.assign(port, { onmessage: resolve }),
      );
      watching?.pipeline.sampled(data);
    }
    await new Promise((resolve) => setTimeout(resolve, Math.max(TICK_MS / 2, REST * (performance.now() - started))));
  }
}

const functions = {
  async watch(engine: Blob, from: Resumption): Promise<void> {
    await initEngine({ module_or_path: await engine.arrayBuffer() });
    const zero = performance.now() - from.seconds * 1000;
    const now = () => Math.round(performance.now() - zero) / 1000;
    watching = { pipeline: new Pipeline((update) => void owner.update(update), from), now };
    setInterval(() => watching?.pipeline.tick(now()), TICK_MS);
  },

  arrange(next: Arrangement): void {
    arrangement = next;
  },

  /** Resolves when the streams end. */
  async follow(): Promise<void> {
    await followLayers(handed.layers ?? [], () => arrangement, show, stopping.signal).catch((error) => {
      if (!stopping.signal.aborted) throw error;
    });
  },

  /** For a game whose frames can only be had one at a time, as part of a larger picture. */
  async show(picture: Blob, shares: CssRect): Promise<void> {
    const whole = await createImageBitmap(picture);
    const [left, top] = [Math.ceil(shares.x * whole.width), Math.ceil(shares.y * whole.height)];
    const right = Math.floor((shares.x + shares.width) * whole.width);
    const bottom = Math.floor((shares.y + shares.height) * whole.height);
    const part = await createImageBitmap(whole, left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
    whole.close();
    still?.close();
    still = part;
    show(drawnView(part, (pen, { width, height }) => pen.drawImage(part, 0, 0, width, height)));
  },

  signal: (signal: Signal): void => watching?.pipeline.signal(watching.now(), signal),
  setIntended: (looks: Look[]): void => watching?.pipeline.setIntended(looks),
  keepSampling: () => keepSampling(handed.port as MessagePort),

  async finish(): Promise<void> {
    const ending = watching;
    watching = undefined;
    stopping.abort();
    await ending?.pipeline.finish(ending.now());
  },

  /** Makes this the worker that takes the samples. Resolves to the name of the GPU. */
  async serveSamples(engine: Blob, inference: Blob, model: Blob): Promise<string> {
    await initEngine({ module_or_path: await engine.arrayBuffer() });
    await initInference({ module_or_path: await inference.arrayBuffer() });
    const detector = new Detector(await model.bytes());
    detector.warmUp();
    const port = handed.port as MessagePort;
    port.onmessage = ({ data }: MessageEvent<SampleRequest>) => port.postMessage(takeSample(detector, data));
    return nameOfGpu();
  },
};

export type WorkerFunctions = typeof functions;

addEventListener('message', (event: MessageEvent<{ handover?: Handover }>) => {
  if (!event.data.handover) return;
  Object.assign(handed, event.data.handover);
  event.stopImmediatePropagation();
});
const owner: Remote<OwnerFunctions> = overMessages<OwnerFunctions>(self, functions).remote;
