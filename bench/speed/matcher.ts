// The matcher under Playwright Test, beside Playwright's own on the same picture.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/shell.ts';
import { finish } from './process.ts';
import type { Bench } from './row.ts';

export const benchMatcher: Bench = async (cases, folder) => {
  const config = {
    testDir: join(ROOT, 'bench/speed'),
    outputDir: join(folder, 'results'),
    snapshotPathTemplate: join(folder, '{arg}{ext}'),
    timeout: 0,
    use: { launchOptions: { executablePath: process.env.CHROMIUM } },
    metadata: { cases, answer: join(folder, 'matcher.json') },
  };
  const file = join(folder, 'playwright.config.mjs');
  writeFileSync(file, `export default ${JSON.stringify(config)}`);
  await finish(join(ROOT, 'node_modules/.bin/playwright'), ['test', '--config', file]);
  return JSON.parse(readFileSync(config.metadata.answer, 'utf8'));
};
