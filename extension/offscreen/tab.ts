// A tab's page: reaching it, lending it to a run, and keeping what is drawn on it in step with the state.

import type { Finding } from '../../js/runtime/generated/protocol.ts';
import { fingerprint } from '../../js/runtime/history.ts';
import type { Host } from '../../js/runtime/host.ts';
import { pageKey } from '../../js/runtime/mockup-file.ts';
import type { PageEvents } from '../content/main.ts';
import type { Activity } from '../messaging/state.ts';
import { createHost } from './host.ts';
import type { Library } from './library.ts';
import { linkPage, type Page } from './page-link.ts';
import type { SharedState } from './shared-state.ts';
import { PageWidth } from './width.ts';

export interface TabEvents extends PageEvents {
  gone(): void;
}

export class Tab {
  readonly width: PageWidth;
  readonly #id: number;
  readonly #state: SharedState;
  readonly #library: Library;
  readonly #events: TabEvents;
  #laid = false;
  page?: Page;

  constructor(id: number, state: SharedState, library: Library, events: TabEvents) {
    this.#id = id;
    this.#state = state;
    this.#library = library;
    this.#events = events;
    this.width = new PageWidth(id, (displaced) => state.set({ displaced }));
  }

  async reach(): Promise<Page> {
    this.page ??= await linkPage(this.#id, this.#events, () => {
      this.page = undefined;
      this.#laid = false;
      this.#events.gone();
    });
    const { page } = this;
    const key = pageKey((await page.measure()).url);
    await this.#library.open(key);
    this.#state.set({ page: key });
    return page;
  }

  /** Lends the bare page to `work` as a host, and puts it back however that ends. */
  async lend<Value>(signal: AbortSignal, work: (host: Host, page: Page) => Promise<Value>): Promise<Value> {
    const page = await this.reach();
    const onActivity = (activity: Activity): void => this.#state.set({ activity });
    // An engine that has trapped no longer waits for the capture that it asked for.
    const ended = new AbortController();
    const either = AbortSignal.any([signal, ended.signal]);
    const host = createHost({ tabId: this.#id, page, width: this.width, signal: either, onActivity });
    try {
      await this.#bare(page);
      await page.begin();
      // Before the resize, which is the only moment at which many scripts measure the page.
      await page.hideScrollbars(true);
      return await work(host, page);
    } finally {
      onActivity({ stage: 'restoring' });
      ended.abort();
      await host.idle();
      // Each step is tried even if the page has gone, so that the window is put back too.
      await Promise.allSettled([page.ask({ 'set-patches': { patches: [] } }).finally(page.wake)]);
      if (!this.#state.now.overlay) await Promise.allSettled([page.hideScrollbars(false), this.width.restore(page)]);
      await Promise.allSettled([page.end()]);
    }
  }

  /** Makes the page show what the state says. With no view open, that is nothing. */
  async draw(): Promise<void> {
    const { page } = this;
    const { result, previewed, accepted, overlay, activity } = this.#state.now;
    if (!page) return this.width.restore();
    const findings = this.#state.views.size > 0 ? (result?.report.findings ?? []) : [];
    const patches = previewed.flatMap((index) => findings[index]?.patches ?? []);
    await page.ask({ 'set-patches': { patches } });

    const picture = this.#library.current?.picture;
    const mockup = overlay && result && picture ? { picture, fit: result.report.fit } : undefined;
    if (this.#laid !== Boolean(mockup)) await page.layMockup(mockup);
    this.#laid = Boolean(mockup);
    if (overlay) await page.adjustOverlay(overlay);

    const isQuiet = (finding: Finding, index: number): boolean =>
      previewed.includes(index) || accepted.includes(fingerprint(finding));
    await page.outline(findings.flatMap((finding, index) => (isQuiet(finding, index) ? [] : [index])));

    // The mockup, a drawn rectangle and a hovering pointer each fit only the layout that is compared.
    const holding = mockup || activity?.stage === 'picking' || activity?.stage === 'waiting';
    const width = holding ? (this.#state.now.settings.width ?? this.#library.current?.breakpoint) : undefined;
    await page.hideScrollbars(width !== undefined);
    await (width === undefined ? this.width.restore(page) : this.width.set(page, width));
  }

  async #bare(page: Page): Promise<void> {
    this.#laid = false;
    await Promise.all([page.setFindings(), page.layMockup(), page.ask({ 'set-patches': { patches: [] } })]);
  }
}
