// Runs comparisons on one tab, and keeps the last one for its crops.
import type { Engine } from '../../js/runtime/engine-client.ts';
import type { CssRect, Finding, Report, Snapshot } from '../../js/runtime/generated/protocol.ts';
import { changesSince } from '../../js/runtime/history.ts';
import type { Crops } from '../../js/ui/crops.tsx';
import { takeEngine } from './engines.ts';
import type { Library } from './library.ts';
import type { Page } from './page-link.ts';
import { readPicture, stitch } from './pictures.ts';
import type { SharedState } from './shared-state.ts';
import type { SavedMockup } from './store.ts';
import type { Tab } from './tab.ts';

/** How many elements are wrong or out of place. */
const disturbed = ({ findings }: Report): number =>
  findings.reduce((sum, { affected, pushed }) => sum + affected + pushed, 0);

export class Runner {
  readonly #state: SharedState;
  readonly #library: Library;
  readonly #tab: Tab;
  /** By mockup, once both were tried: whether it shows the page without what a resize handler folds. */
  readonly #unfolds = new Map<string, boolean>();
  #engine?: Engine;
  /** Outlives a reload, so that the next run can say what was fixed. */
  #earlier?: { mockupId: string; findings: Finding[] };

  constructor(state: SharedState, library: Library, tab: Tab) {
    this.#state = state;
    this.#library = library;
    this.#tab = tab;
  }

  /** Whether the present mockup has been compared before. */
  get hasCompared(): boolean {
    return this.#earlier !== undefined && this.#earlier.mockupId === this.#library.current?.id;
  }

  discard(): void {
    this.#engine?.stop();
    this.#engine = undefined;
    this.#state.set({ result: undefined, previewed: [], chosen: undefined });
  }

  async compare(signal: AbortSignal, fix: boolean): Promise<void> {
    const page = await this.#tab.reach();
    const mockup = this.#library.current;
    if (!mockup) return;
    const earlier = this.hasCompared && !fix ? this.#earlier?.findings : undefined;
    const { width } = this.#tab;
    const run = (unfolding: boolean): Promise<Report> => {
      width.unfolding = unfolding;
      return this.#run(page, signal, mockup, fix, earlier);
    };
    const decided = this.#unfolds.get(mockup.id);
    const report = await run(decided ?? false);
    if (decided !== undefined || report.verdict === 'match' || !width.leftFolded) return;
    // A script folded something on the way to the mockup's width. Only the mockup can say if a visitor sees it so.
    const unfolds = disturbed(await run(true)) < disturbed(report);
    this.#unfolds.set(mockup.id, unfolds);
    if (!unfolds) await run(false);
  }

  async #run(page: Page, signal: AbortSignal, mockup: SavedMockup, fix: boolean, earlier?: Finding[]): Promise<Report> {
    this.discard();
    // Through JSON, because the engine takes an absent option for its default but not an undefined one.
    const options = JSON.parse(JSON.stringify({ ...mockup.settings, fix }));
    const report = await this.#tab.lend(page, signal, async (host) => {
      this.#engine?.stop();
      const engine = takeEngine(host);
      const stop = (): void => engine.stop(signal.reason);
      this.#engine = engine;
      signal.throwIfAborted();
      signal.addEventListener('abort', stop);
      const report = await engine.remote.compare(mockup.picture, options).finally(() => {
        signal.removeEventListener('abort', stop);
      });
      // Shown now, so that the user reads it while the window is put back.
      const changes = earlier && changesSince(earlier, report.findings);
      this.#earlier = { mockupId: mockup.id, findings: report.findings };
      this.#state.set({
        result: { id: crypto.randomUUID(), report, mockupName: mockup.name, fixesTried: fix, changes },
      });
      await page.setFindings(report.findings);
      return report;
    });
    const breakpoint = Math.round(report.viewport.width);
    if (breakpoint !== mockup.breakpoint) await this.#library.update({ breakpoint });
    signal.throwIfAborted();
    return report;
  }

  /** Saves the page as it is now, as a mockup to check it against later. */
  async saveBaseline(signal: AbortSignal): Promise<void> {
    this.#tab.width.unfolding = false;
    this.discard();
    const { tiles, snapshot } = await this.#tab.lend(await this.#tab.reach(), signal, async (host) => {
      await host.prepare(this.#state.now.settings.width);
      const snapshot = (await host.ask('snapshot')) as Snapshot;
      host.progress('capturing');
      return { snapshot, tiles: await host.capture({ x: 0, y: 0, ...snapshot.page }) };
    });
    const { picture, scale } = await stitch(tiles, snapshot.page);
    const width = Math.round(snapshot.viewport.width);
    const name = `Baseline of ${new Date().toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}`;
    await this.#library.add(name, await readPicture(picture), { width, scale, offset: { x: 0, y: 0 } });
    await this.#library.update({ breakpoint: width });
    this.#state.set({ remark: 'The page is saved as its own baseline. Compare after a change to see what moved.' });
  }

  async crops(area: CssRect): Promise<Crops> {
    if (!this.#engine) throw new Error('The comparison is gone. Compare again.');
    return this.#engine.remote.crops(area);
  }
}
