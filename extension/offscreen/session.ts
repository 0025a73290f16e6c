// Everything that can be asked of one tab. The side panel and the DevTools views all share its session.
import type { CssPoint, CssRect, RegionKind } from '../../js/runtime/generated/protocol.ts';
import { fingerprint } from '../../js/runtime/history.ts';
import { pageKey, type Settings } from '../../js/runtime/mockup-file.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import type { Pointed } from '../content/findings.ts';
import type { Overlay, TabState, ViewFunctions } from '../messaging/state.ts';
import { prepareEngine } from './engines.ts';
import { Jobs } from './jobs.ts';
import { Library } from './library.ts';
import { navigatedAway } from './page-link.ts';
import { readPicture } from './pictures.ts';
import { Runner } from './runner.ts';
import { SharedState } from './shared-state.ts';
import { Tab } from './tab.ts';

const toggled = <Item>(items: Item[], item: Item, on: boolean): Item[] =>
  on ? [...new Set([...items, item])] : items.filter((other) => other !== item);

export type Session = ReturnType<typeof createSession>;
export type Commands = Session['commands'];

/** `onEnd` is called when neither a page nor a view is left. */
export function createSession(tabId: number, onEnd: () => void) {
  const state = new SharedState();
  const jobs = new Jobs(state);
  const library = new Library(state);
  const tab = new Tab(tabId, state, library, {
    chosen: (index) => state.set({ chosen: { index } }),
    edited: () => void compareIfWatching(),
    routed: (url) => void (pageKey(url) !== state.now.page && followPage()),
    gone: () => void followPage(),
  });
  const runner = new Runner(state, library, tab);
  /** A mockup that arrived while the tab could not be reached. */
  let waiting: { file: Blob; name: string } | undefined;

  let nextDraw: Promise<void> | undefined;

  /** Changes that come faster than they are drawn, as from a slider, share one drawing. */
  function draw(): Promise<void> {
    nextDraw ??= jobs.add(() => {
      nextDraw = undefined;
      return tab.draw();
    });
    return nextDraw;
  }

  function change(to: Partial<TabState>): Promise<void> {
    state.set(to);
    return draw();
  }

  async function perform(...job: Parameters<Jobs['show']>): Promise<void> {
    await jobs.show(...job);
    prepareEngine(library.current);
    await (state.now.result || state.now.activity ? draw() : change({ overlay: undefined }));
  }

  async function compareIfWatching(): Promise<void> {
    // The user is often in an editor by now, and a hidden tab cannot be captured.
    const { page } = tab;
    await page?.inView().catch(() => undefined);
    const { watching, failure } = state.now;
    // A page that navigates whenever it is compared must not be compared for ever.
    const able = page && page === tab.page && state.views.size > 0 && failure?.code !== 'navigated';
    if (watching && able && runner.hasCompared) await commands.compare();
  }

  async function followPage(): Promise<void> {
    await jobs.cancel(navigatedAway());
    runner.discard();
    await change({ page: undefined });
    if (state.views.size === 0) return void (tab.page || onEnd());
    await jobs.add(async () => void (await tab.reach()));
    await compareIfWatching();
  }

  async function reconnect(): Promise<void> {
    await jobs.add(async () => {
      if (tab.page) return;
      await tab.reach();
      state.set({ failure: undefined });
    });
    if (waiting && tab.page) await commands.addMockup(waiting.file, waiting.name);
  }

  async function countDown(seconds: number, signal: AbortSignal): Promise<void> {
    for (let done = 0; done < seconds; done++) {
      state.set({ activity: { stage: 'waiting', steps: { done, total: seconds } } });
      if (done === 0) await tab.draw();
      await new Promise((resolve) => setTimeout(resolve, 1000));
      signal.throwIfAborted();
    }
  }

  /** Stops whatever is under way for something that replaces the present mockup. */
  async function switchMockup(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    await jobs.cancel();
    await perform('reading', work);
  }

  const commands = {
    compare: ({ fix = false, delay = 0 } = {}) =>
      perform('preparing', async (signal) => {
        await countDown(delay, signal);
        await runner.compare(signal, fix);
      }),
    cancel: () => jobs.cancel(),
    reconnect,
    saveBaseline: () => perform('preparing', (signal) => runner.saveBaseline(signal)),
    crops: (area: CssRect) => runner.crops(area),

    addMockup: (file: Blob, name: string) =>
      switchMockup(async (signal) => {
        const picture = await readPicture(file);
        waiting = { file: picture.picture, name };
        await tab.reach();
        waiting = undefined;
        await library.add(name, picture);
        await runner.compare(signal, false);
      }),
    chooseMockup: (id: string) =>
      switchMockup(async (signal) => {
        await library.choose(id);
        await runner.compare(signal, false);
      }),
    removeMockup: (id: string) =>
      switchMockup(async () => {
        runner.discard();
        await library.remove(id);
      }),
    exportMockups: () => library.export(),
    importMockups: (file: Blob) =>
      switchMockup(async () => {
        const count = await library.import(file);
        runner.discard();
        state.set({ remark: `Imported ${count} ${count === 1 ? 'mockup' : 'mockups'}. Each shows on its own page.` });
      }),
    configure: (settings: Settings) => library.update({ settings: { ...state.now.settings, ...settings } }),

    pickRegion: (kind: RegionKind, style?: string) =>
      perform('picking', async (signal) => {
        const page = await tab.reach();
        await tab.draw();
        signal.throwIfAborted();
        signal.addEventListener('abort', () => page.stopPicking().catch(() => undefined));
        const place = await page.pickRegion();
        if (!place) return;
        await commands.configure({ regions: [...(state.now.settings.regions ?? []), { kind, style, ...place }] });
        await runner.compare(signal, false);
      }),

    point: (pointed: Pointed) => tab.page?.point(pointed),
    preview: (index: number, on: boolean) => change({ previewed: toggled(state.now.previewed, index, on) }),
    async accept(index: number, on: boolean): Promise<void> {
      const finding = state.now.result?.report.findings[index];
      if (finding) await library.update({ accepted: toggled(state.now.accepted, fingerprint(finding), on) });
      await draw();
    },
    setOverlay: (overlay?: Overlay) => change({ overlay }),
    async nudgeOverlay({ x, y }: CssPoint): Promise<void> {
      const { overlay } = state.now;
      if (overlay) await change({ overlay: { ...overlay, nudge: { x: overlay.nudge.x + x, y: overlay.nudge.y + y } } });
    },
    setWatching: (watching: boolean) => state.set({ watching }),
    dismiss: () => state.set({ failure: undefined, remark: undefined }),
  };

  return {
    commands,

    /** Takes up a reload that could not be followed for lack of access. */
    async accessGranted(): Promise<void> {
      const wasCutOff = state.now.failure?.code === 'access-lapsed' && !waiting;
      await reconnect();
      if (wasCutOff) await compareIfWatching();
    },

    async addView(view: Remote<ViewFunctions>): Promise<void> {
      state.views.add(view);
      state.set(state.now);
      await reconnect();
      await draw();
      if (library.current && !state.now.activity) prepareEngine(library.current);
    },

    async removeView(view: Remote<ViewFunctions>): Promise<void> {
      state.views.delete(view);
      if (state.views.size === 0) await jobs.cancel();
      await change({ previewed: [], overlay: undefined });
      if (state.views.size === 0 && !tab.page) onEnd();
    },
  };
}
