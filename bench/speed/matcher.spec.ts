// The part of matcher.ts that Playwright Test runs.
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'pixelblame/playwright';
import { bestOf } from './best-of.ts';
import type { Case } from './cases.ts';
import type { Row } from './row.ts';

const ROUNDS = 2;

test('times both matchers', async ({ page }, { config }) => {
  const { cases, answer } = config.metadata as { cases: Case[]; answer: string };
  const rows: Row[] = [];
  for (const { name, fault, url, viewport, mockup } of cases.filter((one) => one.fault !== 'one label')) {
    await page.setViewportSize(viewport);
    await page.goto(url);
    // Both are timed to their failure, with its attachments, where the page is wrong.
    const settled = (assertion: Promise<void>) =>
      fault === 'identical' ? assertion : expect(assertion).rejects.toThrow(/match|differ/);
    const { ours, theirs } = await bestOf(ROUNDS, {
      ours: () => settled(expect(page).toMatchMockup(mockup)),
      theirs: () => settled(expect(page).toHaveScreenshot(basename(mockup), { fullPage: true, timeout: 120_000 })),
    });
    rows.push({ work: name, ours, peer: 'toHaveScreenshot', theirs });
  }
  writeFileSync(answer, JSON.stringify(rows));
});
