import type { Locator, Page } from 'playwright-core';
import { runComparison } from '../node/comparison.ts';
import { checkOutput } from '../node/files.ts';
import type { CssSize, Report, Stage } from '../runtime/generated/protocol.ts';
import type { Settings } from '../runtime/mockup-file.ts';
import type { BrowserOptions, PictureSource } from './options.ts';

export interface CompareOptions extends Omit<Settings, 'width'> {
  /** Try the fixes in the live page, and say which were verified. */
  fix?: boolean;
  /** How long the page may take to load, or to answer at any later step. 60 by default. */
  timeoutSeconds?: number;
  /** Where to save a PNG of the page with the findings outlined and numbered. */
  picture?: string;
  /** Where to save the report as one HTML file. */
  report?: string;
  onProgress?(stage: Stage): void;
}

/** For a page that is already open. */
export interface ComparePageOptions extends CompareOptions {
  /** Elements to leave out. The report lists them as not checked. */
  mask?: Locator[];
}

/** For a page that is given by its address. */
export interface CompareUrlOptions extends CompareOptions, BrowserOptions {
  /** The window, in CSS pixels. By default it is as wide as the mockup, and 800 tall. */
  viewport?: CssSize;
  /** A CSS selector that must be visible before the page is compared. */
  waitFor?: string;
}

/**
 * Compares a page with its mockup, and names the elements at fault. The page is a URL or an HTML file, which is opened
 * in a headless Chromium. The mockup is a PNG, JPEG, WebP or GIF, or the extension's export of saved mockups.
 */
export function compare(page: string, mockup: PictureSource, options?: CompareUrlOptions): Promise<Report>;
/** Compares an open Playwright page, or one element of it, at the size that it has. The page is left as it was found. */
export function compare(page: Page | Locator, mockup: PictureSource, options?: ComparePageOptions): Promise<Report>;
export async function compare(
  page: string | Page | Locator,
  mockup: PictureSource,
  options: CompareUrlOptions & ComparePageOptions = {},
): Promise<Report> {
  const inputs = [page, mockup, options.storageState];
  for (const output of [options.picture, options.report]) if (output) await checkOutput(output, inputs);
  return runComparison(page, mockup, options, () => options);
}
