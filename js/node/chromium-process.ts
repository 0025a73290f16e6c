// A Chromium process with a throwaway profile, spoken to through a pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import type { ConnectOverCDPTransport } from 'playwright-core';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Enough of the end of the log to hold the reason for a failed start. */
const LOG_KEPT = 2000;

/** Node's own handling of a signal skips the `exit` listeners. */
const exitOn = (signal: (typeof SIGNALS)[number]) => process.exit(128 + constants.signals[signal]);

export interface ChromiumProcess extends ConnectOverCDPTransport {
  profile: string;
  log: string;
  /** Rejects once the process has gone, which may be before anybody listens to `onclose`. */
  ended: Promise<never>;
}

/** Closing it kills the browser, which has nothing to save, and removes all that it wrote. */
export function spawnChromium(executable: string, args: string[]): ChromiumProcess {
  const profile = mkdtempSync(join(tmpdir(), 'pixelblame-'));
  const grouped = process.platform !== 'win32';
  const child = spawn(executable, [...args, `--user-data-dir=${profile}`, '--remote-debugging-pipe'], {
    detached: grouped,
    env: { ...process.env, TMPDIR: profile },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [, , log, input, output] = child.stdio as unknown as [null, null, Duplex, Duplex, Duplex];

  const stop = () => {
    process.off('exit', stop);
    for (const signal of SIGNALS) process.off(signal, exitOn);
    if (child.pid && child.exitCode === null && child.signalCode === null) {
      process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
    }
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', stop);
  for (const signal of SIGNALS) process.on(signal, exitOn);

  let closed = false;
  const chromium: ChromiumProcess = {
    profile,
    log: '',
    ended: once(child, 'close').then(([status]) => Promise.reject(new Error(`it ended with status ${status}`))),
    send: (message) => input.write(`${JSON.stringify(message)}\0`),
    close() {
      if (closed) return;
      closed = true;
      stop();
      for (const pipe of [log, input, output]) pipe.destroy();
      chromium.onclose?.();
    },
  };

  let unfinished = '';
  output.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = chunk.split('\0');
    messages[0] = unfinished + messages[0];
    unfinished = messages.pop() ?? '';
    // One turn each, so that whoever awaits an answer has run before the event that follows it.
    for (const message of messages) setImmediate(() => chromium.onmessage?.(JSON.parse(message)));
  });
  const record = (text: unknown) => {
    chromium.log = `${chromium.log}${text}`.slice(-LOG_KEPT);
  };
  log.on('data', record);
  child.on('error', record).on('close', chromium.close);
  // A broken pipe means that the browser has gone, which `close` reports.
  for (const pipe of [input, output]) pipe.on('error', () => {});
  return chromium;
}
