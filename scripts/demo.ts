// Serves the demo pages, and draws the demo's mockup.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { launchBrowser } from '../js/node/launch.ts';
import { WWW } from './www.ts';

export const DEMO_MOCKUP = join(WWW, 'demo', 'mockup.png');

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** Resolves to the demo's address. The server does not keep the process alive. */
export async function serveDemo(): Promise<string> {
  const server = createServer((request, response) => {
    // Parsing resolves every `..`, so the path stays inside the folder.
    const path = join(WWW, new URL(request.url ?? '', 'http://localhost').pathname.replace(/\/$/, '/index.html'));
    readFile(path).then(
      (body) => response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/demo/`;
}

/** Drawn here and not committed, so that it has the fonts that the page gets on this machine. */
export async function drawDemoMockup(url: string): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
    await page.goto(url);
    await page.addStyleTag({ url: 'as-designed.css' });
    await page.screenshot({ path: DEMO_MOCKUP, fullPage: true });
  } finally {
    await browser.close();
  }
}
