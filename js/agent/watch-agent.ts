// The part of `watch` that runs in the page, bundled as dist/watch-agent.js.
import { toFailure } from '../runtime/failure.ts';
import type { Failure, Look } from '../runtime/generated/protocol.ts';
import type { Live } from '../watch/live/live.ts';
import { watchCanvas } from '../watch/page/canvas-watch.ts';
import { canvasArea, gameCanvas } from '../watch/page/stage.ts';
import { installTap } from '../watch/page/tap.ts';
import type { Resumption, Update } from '../watch/recording.ts';

export type Asset = 'script' | 'engine' | 'inference' | 'model';

export interface News {
  updates: Update[];
  hasModel: boolean;
  /** A failure comes back as data, because a thrown one would lose its code on the way. */
  failure?: Failure;
}

export function createAgent() {
  const parts: Record<Asset, BlobPart[]> = { script: [], engine: [], inference: [], model: [] };
  const blobOf = (asset: Asset, type?: string) => new Blob(parts[asset].splice(0), { type });
  const news: News = { updates: [], hasModel: false };
  let live: Live | undefined;

  function onFailure(thrown: unknown): void {
    news.failure ??= toFailure(thrown);
  }

  return {
    area: (): number => canvasArea(gameCanvas()),

    /** In pieces, so that the game is not held up. */
    receive(asset: Asset, base64: string): void {
      parts[asset].push(Uint8Array.fromBase64(base64));
    },

    async start(chosen: Element | undefined, from: Resumption, intended: Look[]): Promise<void> {
      const canvas = (chosen as HTMLCanvasElement | undefined) ?? gameCanvas();
      if (!canvas) return onFailure({ code: 'navigated', message: 'The canvas has left the page.' });
      installTap();
      const assets = { script: blobOf('script', 'text/javascript'), engine: blobOf('engine') };
      const onUpdate = (update: Update) => news.updates.push(update);
      live = await watchCanvas(canvas, { ...assets, from, intended, onUpdate, onFailure }).catch((thrown) => {
        onFailure(thrown);
        return undefined;
      });
    },

    addModel(): void {
      live
        ?.addModel(blobOf('inference'), blobOf('model'))
        .then(() => Object.assign(news, { hasModel: true }), onFailure);
    },

    news: (): News => ({ ...news, updates: news.updates.splice(0) }),
    stop: (): Promise<void> | undefined => live?.stop(),
  };
}

export type WatchAgent = ReturnType<typeof createAgent>;
