// The content script, injected on demand. It acts only for the offscreen document, and undoes everything when that goes.
import { NO_SCROLLBARS } from '../../js/page/rest.ts';
import { adoptStyle } from '../../js/page/tree.ts';
import { frames, nextEvent } from '../../js/page/waiting.ts';
import type { Finding, Fit, Identity, ProbeRequest, SpecialRegion } from '../../js/runtime/generated/protocol.ts';
import { createProbe, type Probe } from '../../js/runtime/probe.ts';
import { overPort, PAGE_PORT } from '../messaging/port.ts';
import type { Overlay } from '../messaging/state.ts';
import { type Inspected, type PageFindings, type Pointed, tieToPage } from './findings.ts';
import { type Folds, watchFolds } from './folds.ts';
import { watchMarkupEdits } from './markup-edits.ts';
import { layMockup, type MockupOverlay } from './mockup-overlay.ts';
import { pick } from './picker.ts';
import { resizes, run } from './run.ts';
import { watchStyleEdits } from './style-edits.ts';
import { regainedWidth, screenSpan, settledWidth, viewport } from './viewport.ts';

export interface PageEvents {
  /** The user clicked a finding's number. */
  chosen(index: number): void;
  /** A hot reload changed its styles or its markup. */
  edited(): void;
  /** The address changed without a new document. */
  routed(url: string): void;
}

/** What DevTools evaluates in this script's world, which the page cannot see. */
export interface DevToolsHandle {
  element(node: number): Element | undefined;
  inspect(element: Element): Inspected | undefined;
}

const probing = createProbe();
let probe: Probe | undefined;
let findings: PageFindings | undefined;
let overlay: MockupOverlay | undefined;
let showScrollbars: (() => void) | undefined;
let folds: Folds | undefined;
let picking: AbortController | undefined;

/** Uses a probe of its own, because a new snapshot would renumber the nodes of the report on show. */
async function selectorOf(element: Element): Promise<string | undefined> {
  const namer = await createProbe();
  namer.ask('snapshot');
  let node = 0;
  while (namer.element(node) && namer.element(node) !== element) node++;
  const identities = namer.element(node) ? (namer.ask({ identify: { nodes: [node] } }) as Identity[]) : [];
  namer.dispose();
  return identities[0]?.selector;
}

const functions = {
  ...run,
  /** Takes every drawing and preview off the page. */
  begin(): void {
    functions.setFindings();
    functions.layMockup();
    probe?.dispose();
    run.begin();
    styleEdits.settle();
    markupEdits.setWatching(false);
  },
  async end(): Promise<void> {
    await run.end();
    // The event of the run's last scroll comes with the next frame.
    await frames(1);
    markupEdits.setWatching(true);
  },

  watchFolds(unfolding: boolean): void {
    folds?.stop();
    folds = watchFolds(unfolding);
  },
  /** Ends the watch, and says whether anything had to be undone. */
  undoFolds(): boolean {
    const watched = folds;
    folds = undefined;
    watched?.stop();
    return watched?.undo() ?? false;
  },
  /** A scrollbar comes and goes without an event, and scripts that measure the page go by that event. */
  async announceResize(): Promise<void> {
    resizes.note();
    folds?.provoke();
    await frames(1);
  },
  settledWidth,
  regainedWidth,
  viewport,
  inView: () => (document.hidden ? nextEvent(document, 'visibilitychange') : undefined),
  measure: () => ({
    url: location.href,
    width: innerWidth,
    pixelRatio: devicePixelRatio,
    screen: screenSpan(),
    scriptsSeeScrollbar: document.scripts.length > 0 && document.documentElement.clientWidth < innerWidth,
  }),

  async ask(request: ProbeRequest): Promise<unknown> {
    probe = await probing;
    return probe.ask(request);
  },

  /** Does now what the first question about a style would have to. */
  indexStylesheets: (): void => void probe?.ask({ inspect: { subjects: [{ node: 0 }], properties: [] } }),

  /** Takes up a report's findings; without any, drops the last report's. */
  setFindings(reported?: Finding[]): void {
    findings?.outline([]);
    findings = reported && probe && tieToPage(reported, probe, (index) => void events.chosen(index));
  },
  outline: (indices: number[]) => findings?.outline(indices),
  point: (pointed: Pointed) => findings?.point(pointed),

  hideScrollbars(hidden: boolean): void {
    if (hidden) showScrollbars ??= adoptStyle(document, NO_SCROLLBARS);
    else {
      showScrollbars?.();
      showScrollbars = undefined;
    }
  },

  layMockup(mockup?: { picture: Blob; fit: Fit }): void {
    overlay?.remove();
    overlay = mockup && layMockup(mockup.picture, mockup.fit);
  },
  adjustOverlay: (look: Overlay) => overlay?.adjust(look),

  async pickRegion(): Promise<Pick<SpecialRegion, 'rect' | 'selector'> | undefined> {
    picking = new AbortController();
    const picked = await pick(picking.signal);
    if (!(picked instanceof Element)) return picked && { rect: picked };
    const selector = await selectorOf(picked);
    return selector === undefined ? undefined : { selector };
  },
  stopPicking: () => picking?.abort(),
};

export type PageFunctions = typeof functions;

const styleEdits = watchStyleEdits(() => void events.edited());
const markupEdits = watchMarkupEdits(() => void events.edited());
const onRoute = (): void => void events.routed(location.href);
navigation.addEventListener('currententrychange', onRoute);

function leave(): Error {
  resizes.stop();
  styleEdits.stop();
  markupEdits.stop();
  functions.undoFolds();
  navigation.removeEventListener('currententrychange', onRoute);
  functions.stopPicking();
  functions.setFindings();
  functions.layMockup();
  functions.hideScrollbars(false);
  probe?.dispose();
  probe = undefined;
  void run.end();
  return new Error('Pixelblame has left this page.');
}

const events = overPort<PageEvents>(chrome.runtime.connect({ name: PAGE_PORT }), functions, leave);

Object.assign(globalThis, {
  pixelblame: {
    element: (node) => probe?.element(node),
    inspect: (element) => findings?.inspect(element),
  } satisfies DevToolsHandle,
});
