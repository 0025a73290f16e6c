// Keeps one of the training injector's bugs on for many frames. Alone, each would strike somewhere else every time.
import { seeded } from '../../js/watch/random.ts';
import { CANVAS_BUGS } from '../../training/injector/canvas-bugs.ts';
import { drawsOf, type Mechanism, type Shot } from '../../training/injector/mechanism.ts';
import { PASS_BUGS } from '../../training/injector/pass-bugs.ts';
import { changedShare, composite, type Picture } from '../../training/injector/pictures.ts';
import { between, pick } from '../../training/injector/random.ts';
import { type Frame, isGl, replay, rewind } from '../../training/injector/recorder.ts';
import { WEBGL_BUGS } from '../../training/injector/webgl-bugs.ts';

/** The share of the frame that a bug must change, as for the model's own figures. */
export const VISIBLE_SHARE = 0.003;
/** The most that a replay may differ from the live frame. */
const FAITHFUL_SHARE = 0.0005;
const ATTEMPTS = 8;

export interface LastingBug extends Pick<Mechanism, 'name' | 'kind'> {
  plant(frame: Frame, clean: Picture): Picture;
}

function redraw(frame: Frame): void {
  rewind(frame);
  replay(frame);
}

function withSeed<Result>(seed: number, work: () => Result): Result {
  const { random } = Math;
  Math.random = seeded(seed);
  try {
    return work();
  } finally {
    Math.random = random;
  }
}

function keepOn(mechanism: Mechanism, first: Frame, stale: Picture): LastingBug {
  const seed = Math.floor(between(1, 2 ** 31));
  const isPass = PASS_BUGS.includes(mechanism);
  const victim = pick(drawsOf(first))?.material;
  const earlierFrames: Frame[] = [];
  function plant(whole: Frame, clean: Picture): Picture {
    const calls = whole.calls.map((call) => (call.material === victim ? call : { ...call, material: undefined }));
    const shot: Shot = { frame: isPass ? whole : { ...whole, calls }, earlierFrames, clean, stale };
    const picture = withSeed(seed, () => mechanism.plant(shot)) ?? clean;
    earlierFrames.push(whole);
    if (!isPass || mechanism.name === 'clear-skipped') redraw(whole);
    return picture;
  }
  return { name: mechanism.name, kind: mechanism.kind, plant };
}

/** A bug that shows in this frame, if one can be found. `stale` is a picture from some seconds ago. */
export function chooseBug(frame: Frame, clean: Picture, stale: Picture): LastingBug | undefined {
  redraw(frame);
  const faithful = frame.calls.length > 0 && changedShare(clean, composite()) < FAITHFUL_SHARE;
  const drawBugs = frame.calls.some(({ context }) => isGl(context)) ? WEBGL_BUGS : CANVAS_BUGS;
  const mechanisms = faithful ? [...drawBugs, ...PASS_BUGS] : PASS_BUGS.filter(({ name }) => name !== 'clear-skipped');
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const bug = keepOn(pick(mechanisms), frame, stale);
    // Trails take a few frames to show.
    if (bug.name === 'clear-skipped' || changedShare(clean, bug.plant(frame, clean)) >= VISIBLE_SHARE) return bug;
  }
  return undefined;
}
