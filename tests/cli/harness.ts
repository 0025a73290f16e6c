// Runs the built command as a user would, against pages that the test serves and mockups that Chromium draws.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { launchBrowser } from '../../js/node/launch.ts';
import type { Report } from '../../js/runtime/generated/protocol.ts';
import { DIST } from '../../scripts/shell.ts';

export interface Run {
  status: number;
  stdout: string;
  stderr: string;
}

/** Where the command runs, so that tests name their files without a path. */
export const FOLDER = mkdtempSync(join(tmpdir(), 'pixelblame-cli-'));
process.on('exit', () => rmSync(FOLDER, { recursive: true }));

export function save(name: string, content: string | Uint8Array): string {
  writeFileSync(join(FOLDER, name), content);
  return name;
}

interface Circumstances {
  cwd?: string;
  env?: Record<string, string>;
  interruption?: AbortSignal;
}

export async function execute(program: string, args: string[], circumstances: Circumstances = {}): Promise<Run> {
  const { cwd = FOLDER, env, interruption } = circumstances;
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  interruption?.addEventListener('abort', () => child.kill());
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

export const pixelblame = (args: string[], env?: Record<string, string>, interruption?: AbortSignal): Promise<Run> =>
  execute(process.execPath, [join(DIST, 'cli.js'), ...args], { env, interruption });

export async function compare(...args: string[]): Promise<Report> {
  const { status, stdout, stderr } = await pixelblame(['compare', ...args, '--json']);
  assert.equal(stderr, '');
  const report: Report = JSON.parse(stdout);
  assert.equal(status, report.verdict === 'match' ? 0 : 1);
  return report;
}

export function assertRefused({ status, stdout, stderr }: Run, cause: RegExp): void {
  assert.match(stderr, cause);
  assert.doesNotMatch(stderr, /\n\s+at /, 'no stack trace');
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
}

type Route = string | ((response: ServerResponse) => void);

/** Strings are served as HTML, and any other path answers 404. */
export async function serve(routes: Record<string, Route>): Promise<{ origin: string; close(): Promise<void> }> {
  const server = createServer((request, response) => {
    const route = routes[request.url ?? ''];
    if (typeof route === 'function') route(response);
    else response.writeHead(route ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(route);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

/** Saves Playwright's own full-page screenshot of each document under its name. */
export async function drawMockups(width: number, documents: Record<string, string>): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    for (const [name, html] of Object.entries(documents)) {
      await page.setContent(html);
      save(name, await page.screenshot({ fullPage: true }));
    }
  } finally {
    await browser.close();
  }
}
