import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Report } from '../../js/runtime/generated/protocol.ts';
import { DEMO_MOCKUP, drawDemoMockup, serveDemo } from '../../scripts/demo.ts';
import { ROOT } from '../../scripts/shell.ts';
import { execute } from '../cli/harness.ts';

test("the demo's four faults are found and their fixes verified, by the benchmark's route", async () => {
  const url = await serveDemo();
  await drawDemoMockup(url);
  const command = ['bench/via-extension.mjs', 'compare', url, DEMO_MOCKUP, '--viewport', '1200x800', '--json', '--fix'];
  const { status, stdout, stderr } = await execute(process.execPath, command, { cwd: ROOT });
  assert.equal(status, 1, stderr);
  const { viewport, findings }: Report = JSON.parse(stdout);
  assert.deepEqual(viewport, { width: 1200, height: 800 });
  assert.deepEqual(findings.map(({ selector, property, verified }) => `${selector} ${property} ${verified}`).sort(), [
    '#popular border-radius true',
    '#start background-color true',
    '#title font-weight true',
    '.card padding-top true',
  ]);
});
