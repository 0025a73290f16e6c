// Runs the tool under test on one case, showing it nothing but a URL and a picture.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { VIEWPORT } from './browser.js';
import { brokenFiles } from './cases.js';
import { serve } from './site.js';

const TIME_LIMIT_MS = 60_000;
const GRACE_MS = 2000;

function execute(command, args) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const child = spawn('sh', ['-c', `${command} "$@"`, 'sh', ...args], {
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const run = { stdout: '', stderr: '' };
    const signalGroup = (signal) => {
      try {
        process.kill(-child.pid, signal);
      } catch {
        // already gone
      }
    };
    const stop = () => signalGroup('SIGTERM');
    const finish = () => {
      timers.forEach(clearTimeout);
      process.off('exit', stop);
      signalGroup('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      resolve({ seconds: TIME_LIMIT_MS / 1000, ...run });
    };
    const timers = [
      setTimeout(() => {
        run.timedOut = run.status === undefined;
        stop();
      }, TIME_LIMIT_MS),
      setTimeout(finish, TIME_LIMIT_MS + GRACE_MS),
    ];
    process.on('exit', stop);
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => {
        run[stream] += text;
      });
    child
      .on('error', reject)
      .on('close', finish)
      .on('exit', (status) => {
        Object.assign(run, { status, seconds: (performance.now() - started) / 1000 });
        timers.push(setTimeout(finish, GRACE_MS)); // something it left behind may hold the pipes open
      });
  });
}

/** { verdict, suspects, fixes }, or { error } when the run broke the contract. */
function answerOf({ stdout, status, timedOut }) {
  if (timedOut) return { error: 'timed out' };
  if (status !== 0 && status !== 1) return { error: `exit status ${status}` };
  let output;
  try {
    output = JSON.parse(stdout);
  } catch {
    return { error: 'stdout is not one JSON object' };
  }
  if (output?.verdict !== ['match', 'differs'][status]) return { error: 'verdict and exit status disagree' };
  const { verdict, suspects = [], fixes = [] } = output;
  if (!Array.isArray(suspects) || !Array.isArray(fixes)) return { error: 'suspects and fixes must be arrays' };
  return { verdict, suspects, fixes };
}

export async function runTool(command, testCase, { fix, method }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mockup-'));
  const server = await serve(testCase.subject.site, brokenFiles(testCase));
  try {
    const mockup = path.join(folder, `mockup${path.extname(testCase.mockup)}`);
    fs.copyFileSync(testCase.mockupFile, mockup);
    const args = [
      'compare',
      server.url,
      mockup,
      '--viewport',
      `${VIEWPORT.width}x${VIEWPORT.height}`,
      '--json',
      ...(fix ? ['--fix'] : []),
      ...(method ? ['--method', method] : []),
    ];
    const run = await execute(command, args);
    return { ...run, ...answerOf(run) };
  } finally {
    server.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
