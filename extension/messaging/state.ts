// What the offscreen document knows about one tab. Every view draws this and nothing else.
import type { CssPoint, CssSize, Failure, Report, Stage } from '../../js/runtime/generated/protocol.ts';
import type { Changes } from '../../js/runtime/history.ts';
import type { ExportedMockup, Settings } from '../../js/runtime/mockup-file.ts';
import type { Displaced } from '../background/window.ts';

export interface MockupSummary extends Pick<ExportedMockup, 'name' | 'breakpoint'> {
  id: string;
  /** In the picture's own pixels. */
  size: CssSize;
  thumbnail: string;
}

export interface Activity {
  stage: Stage | 'reading' | 'waiting' | 'picking' | 'restoring';
  /** How far through the stage it is, where that can be counted. */
  steps?: { done: number; total: number };
}

export interface Result {
  /** Differs between runs, so that views know when their crops are stale. */
  id: string;
  report: Report;
  mockupName: string;
  fixesTried: boolean;
  /** Against the previous run with this mockup. */
  changes?: Changes;
}

export type OverlayMode = 'opacity' | 'slider' | 'blink' | 'difference';

export interface Overlay {
  mode: OverlayMode;
  /** The opacity, or the slider's place, from 0 to 1. */
  amount: number;
  nudge: CssPoint;
}

export interface TabState {
  /** The `pageKey` of the tab's page; absent while the page cannot be reached. */
  page?: string;
  mockups: MockupSummary[];
  mockupId?: string;
  settings: Settings;
  accepted: string[];
  /** Whether a reload or a stylesheet edit compares again. */
  watching: boolean;
  activity?: Activity;
  failure?: Failure;
  /** Something to tell the user that stopped nothing. */
  remark?: string;
  result?: Result;
  /** Indices of the findings whose fixes are on the page. */
  previewed: number[];
  /** The finding whose number the user last clicked on the page. */
  chosen?: { index: number };
  overlay?: Overlay;
  /** What a view must put back if the offscreen document dies. */
  displaced?: Displaced;
}

export const INITIAL_STATE: TabState = { mockups: [], settings: {}, accepted: [], watching: true, previewed: [] };

export interface ViewFunctions {
  update(change: Partial<TabState>): void;
}
