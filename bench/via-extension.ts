// `pixelblame compare`, answered by clicking through the built extension with its side panel open.
import { resolve } from 'node:path';
import { Command } from 'commander';
import type { Page } from 'puppeteer-core';
import { parseViewport } from '../js/node/arguments.ts';
import { pageUrl } from '../js/node/visit.ts';
import type { CssSize, Report } from '../js/runtime/generated/protocol.ts';
import { launch, openPanel, setViewport } from '../tests/browser/harness.ts';

interface Flags {
  viewport?: CssSize;
  method: string;
  fix?: boolean;
}

async function compare(url: string, mockup: string, { viewport, method, fix }: Flags): Promise<Report> {
  const chromium = await launch();
  try {
    const page = (await chromium.browser.pages())[0] as Page;
    await page.goto(pageUrl(url).href);
    const panel = await openPanel(chromium, page);
    await panel.press('Settings');
    await (await panel.find('.settings select')).select(method);
    if (viewport) {
      // The height is the user's window's; the width is for the extension to set.
      await setViewport(page, { height: viewport.height });
      await panel.fill('Page width (px)', String(viewport.width));
    }
    await panel.press('Settings');
    await panel.upload(resolve(mockup));
    if (fix && (await panel.texts('.actions button')).includes('Try fixes')) await panel.run('Try fixes');
    return await panel.report();
  } finally {
    await chromium.browser.close();
  }
}

const program = new Command('via-extension');
program
  .command('compare <page> <mockup>')
  .option('--viewport <WxH>', "the page's viewport", parseViewport)
  .option('--method <name>', 'default or websee', 'default')
  .option('--fix', 'press "Try fixes" too')
  .option('--json', 'accepted; the report is always JSON')
  .action(async (url: string, mockup: string, flags: Flags) => {
    const report = await compare(url, mockup, flags);
    console.log(JSON.stringify(report));
    process.exitCode = report.verdict === 'match' ? 0 : 1;
  });

await program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
