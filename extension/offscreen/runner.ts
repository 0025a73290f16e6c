// Runs comparisons on one tab, and keeps the last one for its crops.
import { type Engine, startEngine } from '../../js/runtime/engine-client.ts';
import type { CssRect, Finding, Snapshot } from '../../js/runtime/generated/protocol.ts';
import { changesSince } from '../../js/runtime/history.ts';
import type { Crops } from '../../js/ui/crops.tsx';
import { toDataUrl } from '../../js/ui/data-url.ts';
import type { Library } from './library.ts';
import { ENGINE_SCRIPT, readPicture, stitch } from './pictures.ts';
import type { SharedState } from './shared-state.ts';
import type { Tab } from './tab.ts';

export class Runner {
  readonly #state: SharedState;
  readonly #library: Library;
  readonly #tab: Tab;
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
    await this.#tab.reach();
    const mockup = this.#library.current;
    if (!mockup) return;
    this.discard();
    // Through JSON, because the engine takes an absent option for its default but not an undefined one.
    const options = JSON.parse(JSON.stringify({ ...mockup.settings, fix }));
    const report = await this.#tab.lend(signal, async (host, page) => {
      const engine = startEngine(ENGINE_SCRIPT, host);
      const stop = (): void => engine.stop(signal.reason);
      this.#engine = engine;
      signal.throwIfAborted();
      signal.addEventListener('abort', stop);
      const report = await engine.remote.compare(mockup.picture, options).finally(() => {
        signal.removeEventListener('abort', stop);
      });
      await page.ask({ 'set-patches': { patches: [] } });
      await page.setFindings(report.findings);
      return report;
    });
    signal.throwIfAborted();
    const changes = this.hasCompared && !fix ? changesSince(this.#earlier?.findings ?? [], report.findings) : undefined;
    this.#earlier = { mockupId: mockup.id, findings: report.findings };
    await this.#library.update({ breakpoint: Math.round(report.viewport.width) });
    this.#state.set({ result: { id: crypto.randomUUID(), report, mockupName: mockup.name, fixesTried: fix, changes } });
  }

  /** Saves the page as it is now, as a mockup to check it against later. */
  async saveBaseline(signal: AbortSignal): Promise<void> {
    this.discard();
    const { tiles, snapshot } = await this.#tab.lend(signal, async (host) => {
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
    const { page, mockup } = await this.#engine.remote.crops(area);
    return { page: await toDataUrl(page), mockup: await toDataUrl(mockup) };
  }
}
