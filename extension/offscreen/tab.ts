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

/** A page that a run finds disturbed this often is being resized on and on. */
const MOST_RUNS = 3;

/** Nobody reads the progress of a shorter run, and drawing it would take a core from the capture. */
const UNTOLD_MS = 300;

function followActivity(state: SharedState): { onActivity(activity: Activity): void; end(last: Activity): void } {
  let [latest, telling] = [state.now.activity, false];
  function onActivity(activity: Activity | undefined): void {
    latest = activity;
    if (telling) state.set({ activity });
  }
  function tell(activity: Activity | undefined): void {
    clearTimeout(timer);
    telling = true;
    onActivity(activity);
  }
  const timer = setTimeout(() => tell(latest), UNTOLD_MS);
  return { onActivity, end: tell };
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
    if (key !== this.#state.now.page) this.#state.set({ page: key });
    return page;
  }

  /** Lends the bare page to `work` as a host, again if the page moves under it, and puts it back however that ends. */
  async lend<Value>(page: Page, signal: AbortSignal, work: (host: Host) => Promise<Value>): Promise<Value> {
    const { onActivity, end } = followActivity(this.#state);
    this.#laid = false;
    try {
      const begun = page.begin();
      for (let run = 1; ; run++) {
        // An engine that has trapped no longer waits for the capture that it asked for.
        const ended = new AbortController();
        const hosted = { tabId: this.#id, page, width: this.width, begun, hasty: run === 1, onActivity };
        const host = createHost({ ...hosted, signal: AbortSignal.any([signal, ended.signal]) });
        const outcome = work(host);
        await Promise.allSettled([outcome]);
        ended.abort();
        await host.idle();
        if (run === MOST_RUNS || signal.aborted || !(await host.wasDisturbed())) return await outcome;
      }
    } finally {
      end({ stage: 'restoring' });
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
    if (width !== undefined) await this.width.set(page, width);
    await page.hideScrollbars(width !== undefined);
    if (width === undefined) await this.width.restore(page);
  }
}
