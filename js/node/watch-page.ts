// Watches the game in an open Playwright page, and leaves the page as it was found.
import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { ElementHandle, Frame, JSHandle, Locator, Page } from 'playwright-core';
import type { Asset, WatchAgent } from '../agent/watch-agent.ts';
import { PixelblameError } from '../runtime/failure.ts';
import type { Look } from '../runtime/generated/protocol.ts';
import { applyUpdate, newRecording, type Recording, resumptionOf } from '../watch/recording.ts';
import { INFERENCE, SHIPPED_MODEL } from './detector.ts';
import { readInput } from './files.ts';

export interface WatchPageOptions {
  /** The largest canvas in any frame, unless given. */
  canvas?: Locator;
  /** The path of an ONNX file. */
  model?: string;
  intended?: Look[];
  /** How long a canvas may take to appear, and a page to answer. */
  timeoutSeconds?: number;
  onChange?(recording: Recording): void;
}

export interface PageWatch {
  /** Resolves once the model has joined the other checks. */
  ready: Promise<void>;
  /** Rejects if watching fails, and never resolves. */
  failed: Promise<never>;
  stop(): Promise<Recording>;
}

type Agent = JSHandle<WatchAgent>;
type Assets = Record<Asset, Buffer>;

const POLL_MS = 250;
const PIECE_BYTES = 2 ** 20;

// These paths hold for bundles in dist/.
const built = (name: string): Promise<Buffer> => readFile(new URL(name, import.meta.url));

async function readAssets(model: string): Promise<Assets> {
  const [script, engine, inference] = await Promise.all([
    built('watch-worker.js'),
    built('wasm/engine_bg.wasm'),
    readFile(INFERENCE),
  ]);
  return { script, engine, inference, model: await readInput(model) };
}

async function deliver(agent: Agent, assets: Assets, ...names: Asset[]): Promise<void> {
  for (const name of names) {
    for (let at = 0; at < assets[name].length; at += PIECE_BYTES) {
      const piece = assets[name].toString('base64', at, at + PIECE_BYTES);
      await agent.evaluate((own, given) => own.receive(given.name, given.piece), { name, piece });
    }
  }
}

async function injectInto(frame: Frame): Promise<Agent> {
  return frame.evaluateHandle(`(() => { ${await built('watch-agent.js')}\nreturn pixelblame.createAgent() })()`);
}

/** An agent in the frame that has the game, if one has. */
async function findGame(page: Page, chosen?: Locator): Promise<{ agent: Agent; canvas?: ElementHandle } | undefined> {
  if (chosen) {
    const [canvas] = await chosen.and(page.locator('canvas')).or(chosen.locator('canvas')).elementHandles();
    const frame = (await canvas?.isVisible()) && (await canvas?.ownerFrame());
    return frame ? { agent: await injectInto(frame), canvas } : undefined;
  }
  let best: { agent: Agent; area: number } | undefined;
  for (const frame of page.frames()) {
    // A frame may be detached or navigated at any moment.
    const agent = await injectInto(frame).catch(() => undefined);
    const area = (await agent?.evaluate((own) => own.area()).catch(() => 0)) ?? 0;
    if (agent && area > (best?.area ?? 0)) best = { agent, area };
  }
  return best;
}

/** Resolves once frames are being checked. Watching goes on across reloads. */
export async function watchPage(page: Page, options: WatchPageOptions = {}): Promise<PageWatch> {
  const { intended = [], timeoutSeconds = 60, onChange } = options;
  const assets = await readAssets(options.model ?? SHIPPED_MODEL);
  const [started, ready] = [deferred(), deferred()];
  let recording = newRecording(withoutLogin(page.url()));
  let stopped = false;

  async function collect(agent: Agent): Promise<void> {
    const { updates, hasModel, failure } = await agent.evaluate((own) => own.news());
    recording = updates.reduce(applyUpdate, recording);
    if (failure) throw new PixelblameError(failure.code, failure.message);
    if (hasModel) ready.resolve();
    onChange?.(recording);
  }

  async function watchDocument(agent: Agent, canvas?: ElementHandle): Promise<void> {
    await deliver(agent, assets, 'script', 'engine');
    const given = { canvas, from: resumptionOf(recording), intended };
    await agent.evaluate((own, { canvas, from, intended }) => own.start(canvas as Element, from, intended), given);
    try {
      await collect(agent);
      started.resolve();
      await deliver(agent, assets, 'inference', 'model');
      await agent.evaluate((own) => own.addModel());
      for (; !stopped; await setTimeout(POLL_MS)) await collect(agent);
    } finally {
      await agent.evaluate((own) => own.stop());
    }
    await collect(agent);
  }

  async function watchUntilStopped(): Promise<void> {
    for (let deadline = Date.now() + timeoutSeconds * 1000; !stopped; await setTimeout(POLL_MS)) {
      const game = await findGame(page, options.canvas);
      if (game) {
        await watchDocument(game.agent, game.canvas).catch((error) => isLeaving(error) || Promise.reject(error));
        recording = applyUpdate(recording, { type: 'ended' });
        deadline = Date.now() + timeoutSeconds * 1000;
      } else if (page.isClosed() || Date.now() > deadline) {
        const what = options.canvas
          ? `${options.canvas} showed no canvas`
          : 'The page showed no canvas of 96×96 or more';
        throw new PixelblameError(
          'unscriptable',
          `${what} in ${timeoutSeconds} s. Check that the game starts by itself.`,
        );
      }
    }
  }

  const running = watchUntilStopped();
  const failed = running.then(() => new Promise<never>(() => {}));
  failed.catch(() => {}); // Reported by `stop`.
  await Promise.race([started.promise, failed]);
  const isReady = Promise.race([ready.promise, failed]);
  isReady.catch(() => {});
  return {
    ready: isReady,
    failed,
    async stop() {
      stopped = true;
      await running;
      return recording;
    },
  };
}

function deferred(): { promise: Promise<void>; resolve(): void } {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

const withoutLogin = (url: string): string => Object.assign(new URL(url), { username: '', password: '' }).href;

/** The document or its canvas has gone, and another may follow. */
const isLeaving = ({ code, message }: PixelblameError): boolean =>
  code === 'navigated' ||
  code === 'cancelled' ||
  /context was destroyed|Cannot find context|detached|navigat/i.test(message);
