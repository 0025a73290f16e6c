import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { WatchEvent } from '../../js/runtime/generated/protocol.ts';
import { seeded } from '../../js/watch/random.ts';
import {
  applyUpdate,
  bytesOf,
  MOST_CLIP_BYTES,
  MOST_EVENTS,
  newRecording,
  type Recording,
  readRecording,
} from '../../js/watch/recording.ts';

const JPEG = 'data:image/jpeg;base64,';

function withEvent(recording: Recording, id: number, picture: string): Recording {
  const event: WatchEvent = {
    ...{ id, kind: 'noise', start: id, end: id + 1, noticed: id, keyTime: id + 0.5, ongoing: false },
    ...{ region: { x: 0, y: 0, width: 1, height: 1 }, evidence: '', clues: [] },
    ...{ diagnosis: { title: '', causes: [] }, look: { kind: 'noise', color: [0, 0, 0] } },
  };
  let next = applyUpdate(recording, { type: 'event', event });
  for (const offset of [0, 0.25, 0.5, 0.75, 1]) {
    next = applyUpdate(next, { type: 'frame', id, frame: { time: id + offset, picture } });
  }
  return applyUpdate(next, { type: 'heat-map', id, picture });
}

test('clips stay under their cap however many come, and the oldest give way first', () => {
  const random = seeded(5);
  let recording = newRecording('http://localhost/');
  for (let id = 1; id <= MOST_EVENTS + 5; id++) {
    recording = withEvent(recording, id, JPEG.padEnd(20_000 + random() * 40_000, 'A'));
    assert.ok(recording.events.reduce((sum, event) => sum + bytesOf(event), 0) <= MOST_CLIP_BYTES);
  }
  const { events, unchecked } = recording;
  assert.deepEqual([events.length, events.at(-1)?.clip.length], [MOST_EVENTS, 5]);
  assert.deepEqual(
    events[0]?.clip.map(({ time }) => time),
    [1.5],
  );
  assert.match(unchecked.join(), /not kept/);
});

test('an export is read back, and anything else is refused with its cause', () => {
  const recording = withEvent(newRecording('http://localhost/'), 1, JPEG);
  assert.deepEqual(readRecording(JSON.parse(JSON.stringify(recording))), recording);
  assert.throws(() => readRecording(null), /not a recording/);
  assert.throws(() => readRecording({ ...recording, version: 2 }), /version 2/);
  assert.throws(() => readRecording(withEvent(recording, 2, 'http://localhost/picture.jpg')), /damaged/);
});
