// The watching of one tab, which goes on without any view and across reloads.
import { PixelblameError, toFailure } from '../../js/runtime/failure.ts';
import type { CssRect, Failure, Look } from '../../js/runtime/generated/protocol.ts';
import { newRecording, type Recording, resumptionOf, sameLook } from '../../js/watch/recording.ts';
import { type Feed, findGame, type Game, pause, startFeed } from './feed.ts';
import { Shelf } from './shelf.ts';
import { gameKey, store } from './store.ts';

/** How long a game may take to come back after a reload or a crash. */
const RETURN_MS = 60_000;
const RETRY_MS = 500;
/** Failures that a reload ends. */
const PASSING = new Set(['navigated', 'unreachable', 'cancelled']);
const NO_CANVAS = 'This page shows no canvas. Start the game, then press Watch.';
const NOT_IN_PICK = 'The part that you picked shows no canvas. Pick the game, or press Check all canvases.';

export function createTabWatch(tabId: number, onIdle: () => void) {
  const shelf = new Shelf(tabId);
  let feed: Feed | undefined;
  /** Ends the current feed, with the reason if it is not the user's wish. */
  let interrupt: (failure?: Failure) => void = () => {};
  let running: Promise<void> | undefined;

  const isWanted = (): boolean => shelf.state.status !== 'stopping';

  async function open(id: string | undefined): Promise<void> {
    await shelf.put(id, id === undefined ? undefined : await store.load(id));
    shelf.set({ stored: await store.list() });
  }

  /** Watches until the feed is interrupted, and resolves to the reason. */
  async function follow(game: Game): Promise<Failure | undefined> {
    const { promise: interrupted, resolve } = Promise.withResolvers<Failure | undefined>();
    interrupt = resolve;
    const recording = shelf.state.recording as Recording;
    const intended = await store.intended(recording.url);
    const options = { tabId, picked: game.picked, from: resumptionOf(recording), intended };
    feed = await startFeed(game, { ...options, onUpdate: (update) => shelf.update(update), onFailure: resolve });
    if (isWanted()) shelf.set({ status: 'watching', closedOrigin: game.closedOrigin });
    const reason = isWanted() ? await interrupted : undefined;
    await feed.stop();
    feed = undefined;
    shelf.update({ type: 'ended' });
    return reason;
  }

  async function waitForReturn({ url, picked }: Game): Promise<Game | undefined> {
    for (const deadline = Date.now() + RETURN_MS; isWanted() && Date.now() < deadline; ) {
      shelf.set({ status: 'looking' });
      // A tab that has crashed may not answer at all.
      const found = findGame(tabId, picked).catch((thrown) =>
        toFailure(thrown).code === 'access-lapsed' ? Promise.reject(thrown) : undefined,
      );
      const [game] = await Promise.all([Promise.race([found, pause(10 * RETRY_MS)]), pause(RETRY_MS)]);
      if (game && gameKey(game.url) === gameKey(url)) return game;
    }
    if (!isWanted()) return undefined;
    throw new PixelblameError('navigated', 'The game did not come back, so watching has stopped. Its events are kept.');
  }

  async function watch(picked?: CssRect): Promise<void> {
    let game = await findGame(tabId, picked);
    if (!game) throw new PixelblameError('unscriptable', picked ? NOT_IN_PICK : NO_CANVAS);
    await shelf.put(crypto.randomUUID(), newRecording(game.url));
    for (; game; game = await waitForReturn(game)) {
      const reason = await follow(game).catch(toFailure);
      await shelf.save();
      if (reason && !PASSING.has(reason.code)) throw new PixelblameError(reason.code, reason.message);
    }
  }

  const commands = {
    /** `picked` is the part of the page to look for the game in. */
    start(picked?: CssRect): void {
      if (running) return;
      shelf.set({ status: 'looking', failure: undefined });
      running = watch(picked)
        .catch((thrown) => shelf.set({ failure: toFailure(thrown) }))
        .finally(() => {
          running = undefined;
          shelf.set({ status: 'idle', closedOrigin: undefined });
          onIdle();
        });
    },

    stop(): void {
      if (running) shelf.set({ status: 'stopping' });
      interrupt();
    },

    /** Looks for the game again, as there is access to more of the tab now. */
    reconnect: (): void => interrupt({ code: 'navigated', message: 'Access has changed.' }),
    mark: (): void => void feed?.signal({ type: 'marked' }).catch(() => {}),
    dismiss: (): void => shelf.set({ failure: undefined }),

    async setIntended(look: Look, intended: boolean): Promise<void> {
      const { url } = shelf.state.recording as Recording;
      const others = (await store.intended(url)).filter((other) => !sameLook(other, look));
      const looks = intended ? [...others, look] : others;
      await store.setIntended(url, looks);
      await feed?.setIntended(looks);
      shelf.update({ type: 'intended', look, intended });
      await shelf.save();
    },

    /** Reports everything in this game again, including what was silenced in recordings that have gone. */
    async forgetIntended(): Promise<void> {
      for (const look of await store.intended(shelf.state.recording?.url ?? ''))
        await commands.setIntended(look, false);
    },

    async show(id: string): Promise<void> {
      if (!running) await open(id);
    },

    async remove(): Promise<void> {
      const { recordingId } = shelf.state;
      if (running || !recordingId) return;
      await shelf.put(undefined, undefined);
      await store.remove(recordingId);
      shelf.set({ stored: await store.list() });
    },
  };

  const restored = store.list().then((stored) => open(stored.find((summary) => summary.tabId === tabId)?.id));
  return { shelf, commands, restored, isRunning: (): boolean => running !== undefined };
}

export type TabWatch = ReturnType<typeof createTabWatch>;
export type WatchCommands = TabWatch['commands'];
