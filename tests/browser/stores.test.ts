// The packages that go to the browsers' stores.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { zipOf } from '../../scripts/extension.ts';
import { ROOT } from '../../scripts/shell.ts';

const privacy = readFileSync(join(ROOT, 'docs/privacy.md'), 'utf8');

for (const browser of ['chromium', 'firefox']) {
  const files = unzipSync(readFileSync(zipOf(browser)));
  const manifest = JSON.parse(strFromU8(files['manifest.json'] as Uint8Array));

  test(`the ${browser} zip asks for no host and no debugger, and each permission has its reason`, () => {
    const { permissions, optional_permissions = [], host_permissions, content_scripts } = manifest;
    assert.deepEqual([host_permissions, content_scripts], [undefined, undefined]);
    assert.ok(permissions.includes('activeTab') && !permissions.includes('debugger'));
    const unexplained = [...permissions, ...optional_permissions].filter((name) => !privacy.includes(`| \`${name}\``));
    assert.deepEqual(unexplained, []);
    assert.ok(manifest.description.length <= 132, "the Chrome Web Store's limit");
  });

  test(`in the ${browser} zip only the glitch module and model may exceed 2 MB`, () => {
    const others = Object.entries(files).filter(([name]) => !['inference_bg.wasm', 'glitch.onnx'].includes(name));
    assert.equal(others.length, Object.keys(files).length - 2);
    assert.deepEqual(
      others.filter(([, bytes]) => bytes.length > 2_000_000).map(([name]) => name),
      [],
    );
  });
}

test('the Firefox build passes web-ext lint', () => {
  const command = [join(ROOT, 'node_modules/web-ext/bin/web-ext.js'), 'lint', '-s', 'dist/firefox', '-o', 'json'];
  const env = { ...process.env, NO_UPDATE_NOTIFIER: '1' };
  const { status, stdout } = spawnSync(process.execPath, command, { cwd: ROOT, env, encoding: 'utf8' });
  assert.deepEqual([status, JSON.parse(stdout).errors], [0, []]);
});
