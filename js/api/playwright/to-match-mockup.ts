import { parse } from 'node:path';
import type { Locator, MatcherReturnType, Page } from '@playwright/test';
import { runComparison } from '../../node/comparison.ts';
import { describeReport } from '../../node/describe-report.ts';
import { isLocator } from '../../node/locators.ts';
import { REASONS } from '../../ui/wording.ts';
import type { ComparePageOptions } from '../compare.ts';
import type { PictureSource } from '../options.ts';
import { Attachments, annotate, besideTest } from './attachments.ts';

export type MockupOptions = Omit<ComparePageOptions, 'picture' | 'report' | 'onProgress'>;

/**
 * Passes if the page, or the one element that the locator names, looks as the mockup does at the test's viewport.
 * A relative path starts from the test file's folder. Fixes are tried unless `fix` is false.
 */
export async function toMatchMockup(
  target: Page | Locator,
  mockup: PictureSource,
  options: MockupOptions = {},
): Promise<MatcherReturnType> {
  const named = typeof mockup === 'string';
  const files = new Attachments(named ? parse(mockup).name : 'mockup');
  const source = named ? besideTest(mockup) : mockup;
  const report = await runComparison(target, source, { fix: true, ...options }, ({ verdict }) =>
    verdict === 'match' ? {} : { picture: files.path('findings.png'), report: files.path('report.html') },
  );
  await files.attach(report);
  annotate(
    'not checked',
    report.unchecked.map(({ selector, reason }) => `${selector}: ${REASONS[reason]}`),
  );
  annotate('note', report.notes);

  const pass = report.verdict === 'match';
  const subject = isLocator(target) ? String(target) : 'The page';
  const headline = `${subject} ${pass ? 'matches' : 'does not match'} ${named ? mockup : 'the mockup'}.`;
  return { name: 'toMatchMockup', pass, message: () => [headline, '', ...describeReport(report)].join('\n') };
}
