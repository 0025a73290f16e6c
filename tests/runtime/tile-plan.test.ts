import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARKER_CELL } from '../../extension/messaging/marker.ts';
import { planScrolls } from '../../extension/offscreen/tile-plan.ts';
import { seeded } from '../../js/watch/random.ts';

test('any area is covered, and each marker lies under the next tile', () => {
  const random = seeded(1);
  for (let round = 0; round < 2000; round++) {
    const viewport = { width: 300 + random() * 1700, height: 200 + random() * 1000 };
    const area = {
      x: random() ** 4 * 3000,
      y: random() ** 4 * 20_000,
      width: 1 + random() * 3000,
      height: 1 + random() ** 2 * 20_000,
    };
    const columns = planScrolls(area, viewport);
    const axes = [
      {
        stops: columns.map((column) => column[0]?.x ?? Number.NaN),
        start: area.x,
        length: area.width,
        view: viewport.width,
      },
      { stops: columns[0]?.map(({ y }) => y) ?? [], start: area.y, length: area.height, view: viewport.height },
    ];
    for (const { stops, start, length, view } of axes) {
      const context = JSON.stringify({ viewport, area, stops });
      assert.ok(Math.min(...stops) <= start && Math.max(...stops) + view >= start + length, context);
      assert.ok(stops.length <= length / (view - 3 * MARKER_CELL) + 2, context);
      for (const [at, next] of stops.slice(1).entries()) {
        const stop = stops[at] as number;
        assert.ok(next < stop && next + view > stop + MARKER_CELL, context);
      }
    }
  }
});
