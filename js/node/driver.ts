import type { Page } from 'playwright-core';
import type { AgentLine } from '../agent/line.ts';
import type { CssRect } from '../runtime/generated/protocol.ts';

/** What differs between a tab that is opened for a comparison and a page that a test lends to it. */
export interface Driver {
  page: Page;
  /** Has the page loaded, in a viewport this wide. It limits its own time. */
  show(width: number | undefined): Promise<void>;
  inject(): Promise<AgentLine>;
  /** A PNG with one pixel for each CSS pixel. One that is `kept` is worth compressing. */
  screenshot(area: CssRect, kept: boolean): Promise<Uint8Array>;
  /** Whether the page outlives the comparison, and so has to be put back. */
  lent: boolean;
  close(): Promise<void>;
}
