// The options that several calls share.

/** How to reach a page that is given by its address. */
export interface BrowserOptions {
  /**
   * A running Chromium to use instead of starting one: its debugging address, such as `http://localhost:9222`, or the
   * `ws://` address of a Playwright server.
   */
  connect?: string;
  /** A file of cookies and local storage, as Playwright's `storageState` writes it. */
  storageState?: string;
}

/** The path of a picture file, or its bytes. */
export type PictureSource = string | Uint8Array;
