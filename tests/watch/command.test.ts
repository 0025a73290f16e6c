// pixelblame watch
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readRecording } from '../../js/watch/recording.ts';
import { assertRefused, FOLDER, pixelblame, save, serve } from '../cli/harness.ts';
import { magentaModel } from '../glitch/models.ts';
import { WEBGL } from './games.ts';

const keys: string[] = [];
/** Loses its context once it is being watched, however long that takes to begin. */
const LOSING = `${WEBGL}<script>
  const { readable } = Object.getOwnPropertyDescriptors(MediaStreamTrackProcessor.prototype);
  Object.defineProperty(MediaStreamTrackProcessor.prototype, 'readable', { get() {
    gl.getExtension('WEBGL_lose_context').loseContext();
    return readable.get.call(this);
  } });
</script>`;
const other = await serve({ '/losing': LOSING });
const { origin } = await serve({
  '/portal': `<iframe src="${other.origin.replace('127.0.0.1', 'localhost')}/losing"></iframe>`,
  // The whole window is a link, which random clicks must not follow.
  '/keys': `${WEBGL}<a href="/elsewhere" style="position: fixed; inset: 0"></a>
    <script>onkeydown = () => fetch('/key')</script>`,
  '/key': (response) => response.end(String(keys.push('key'))),
});
const model = ['--model', save('magenta.onnx', magentaModel())];

test('exits 1 on an event in a cross-origin frame, saves it, and accepts it once it is intended', async () => {
  const watch = ['watch', `${origin}/portal`, '--seconds', '2', '--json', ...model];
  const { status, stdout } = await pixelblame([...watch, '--report', 'watch.html', '--recording', 'watch.json']);
  const [event, ...others] = JSON.parse(stdout).events;
  assert.deepEqual([status, event.kind, others], [1, 'context-lost', []]);
  assert.ok(event.start >= 0 && event.end >= event.start);
  assert.match(readFileSync(join(FOLDER, 'watch.html'), 'utf8'), /Context lost/);

  const recording = readRecording(JSON.parse(readFileSync(join(FOLDER, 'watch.json'), 'utf8')));
  const events = recording.events.map((found) => ({ ...found, intended: true }));
  const again = await pixelblame([
    ...watch,
    '--intended',
    save('intended.json', JSON.stringify({ ...recording, events })),
  ]);
  assert.notEqual(again.status, 1, again.stdout);
});

test('exits 0 on a clean game, which it plays at random without leaving it', async () => {
  const { status, stdout, stderr } = await pixelblame([
    'watch',
    `${origin}/keys`,
    '--seconds',
    '3',
    '--seed',
    '5',
    ...model,
  ]);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^No events: .* frames? checked/);
  assert.ok(keys.length > 0);
});

test('exits 2, with the cause, when it cannot watch', async () => {
  assertRefused(await pixelblame(['watch', `${origin}/keys`, '--seconds', '0']), /number from 1/);
  assertRefused(
    await pixelblame(['watch', `${origin}/keys`, '--intended', save('other.json', '{}')]),
    /not a recording/,
  );
  assertRefused(
    await pixelblame(['watch', `${origin}/keys`, '--model', save('bad.onnx', 'text')]),
    /model cannot be used/,
  );
});
