/** What Chromium and Firefox do differently. Each has an entry point that passes its own to `start`. */
export interface Platform {
  /** Browsers open a panel only during the user's gesture, so this may await nothing first. */
  openPanel(tabId: number, path: string): Promise<unknown>;
  /** Loads the page that owns the runs, unless it is there. */
  createOffscreen(path: string): Promise<void>;
  /** More captures than this in one second are rejected. */
  capturesPerSecond: number;
  /** Whether a capture can draw any area of the page afresh, and not only copy what is on screen. */
  drawsAnyArea: boolean;
  /** Whether DevTools may be painting the page's size onto it after each resize. */
  paintsSizeLabel(): Promise<boolean>;
  zoomTab(tabId: number, factor: number): Promise<void>;
  unzoomTab(tabId: number, found: number): Promise<void>;
  /** Why the extension may have no access to a tab, and how to grant it. */
  explainNoAccess(): Promise<string>;
}
