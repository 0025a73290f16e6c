/** The injector's entry: runs before the game's scripts and answers the harvester. */
import { CANVAS_BUGS } from './canvas-bugs.ts';
import type { Mechanism, Shot } from './mechanism.ts';
import { PASS_BUGS } from './pass-bugs.ts';
import { changedShare, composite, type Picture } from './pictures.ts';
import { chance, pick } from './random.ts';
import * as recorder from './recorder.ts';
import { installShaderBugs, WEBGL_BUGS } from './webgl-bugs.ts';

/** Least share of the frame a bug must change: a 26-pixel square at 640×360; see corpus.py. */
const VISIBLE_SHARE = 0.003;
/** Most that a replay may differ from the live frame and still stand for it. */
const FAITHFUL_SHARE = 0.0005;
/** Many attempts strike a draw that is hidden or tiny. */
const ATTEMPTS_PER_BUG = 5;

export interface SavedPicture {
  /** `clean`, or `<kind>.<mechanism>`. */
  label: string;
  pngUrl: string;
}

let frames: recorder.Frame[] = [];
let stale: Picture | undefined;

async function save(label: string, { canvas }: Picture): Promise<SavedPicture> {
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((resolve) => reader.addEventListener('load', resolve));
  return { label, pngUrl: reader.result as string };
}

function replaysFaithfully({ frame, clean }: Shot): boolean {
  recorder.rewind(frame);
  recorder.replay(frame);
  return changedShare(clean, composite()) < FAITHFUL_SHARE;
}

function plantBugs(shot: Shot, count: number): Map<Mechanism, Picture> {
  const planted = new Map<Mechanism, Picture>();
  const usesGl = shot.frame.calls.some((call) => recorder.isGl(call.context));
  const drawBugs = usesGl ? [...WEBGL_BUGS, ...WEBGL_BUGS, ...CANVAS_BUGS] : CANVAS_BUGS;
  const faithful = replaysFaithfully(shot);
  // Skipping clears replays frames too, so it needs a faithful recording like the draw bugs.
  const passBugs = PASS_BUGS.filter(({ name }) => faithful || name !== 'clear-skipped');
  for (let tries = 0; tries < count * ATTEMPTS_PER_BUG && planted.size < count; tries++) {
    const mechanism = pick(faithful && chance(0.75) ? drawBugs : passBugs);
    const picture = planted.has(mechanism) ? undefined : mechanism.plant(shot);
    if (picture && changedShare(shot.clean, picture) >= VISIBLE_SHARE) {
      planted.set(mechanism, picture);
    }
  }
  // Leaves the game its own pixels to go on from.
  if (faithful) replaysFaithfully(shot);
  return planted;
}

const injector = {
  recordFrame(): void {
    frames.push(recorder.startFrame());
  },

  pauseRecording(): void {
    recorder.stopRecording();
    recorder.fastForward();
  },

  /** The last recorded frame, clean and with up to `bugs` bugs; nothing if the scene stood still. */
  async shoot(bugs: number): Promise<SavedPicture[]> {
    recorder.stopRecording();
    const drawn = frames.filter((frame) => frame.calls.length > 0);
    const frame = drawn.pop() ?? { calls: [], rewinds: new Map() };
    const clean = composite();
    const shot = { frame, earlierFrames: drawn, clean, stale: stale ?? clean };
    const isNew = !stale || changedShare(clean, stale) >= VISIBLE_SHARE;
    const planted = isNew ? [...plantBugs(shot, bugs)] : [];
    frames = [];
    stale = clean;
    recorder.fastForward();
    if (!isNew) return [];
    const faulty = planted.map(([{ kind, name }, picture]) => save(`${kind}.${name}`, picture));
    return Promise.all([save('clean', clean), ...faulty]);
  },
};

declare global {
  var pixelblameInjector: typeof injector;
}

installShaderBugs();
recorder.installRecorder();
globalThis.pixelblameInjector = injector;
