// Runs before a game's scripts, and tapes ten frames for each second that it is told to play.
import { GLANCE } from '../../js/watch/pens.ts';
import { seeded } from '../../js/watch/random.ts';
import { changedShare, composite, type Picture } from '../../training/injector/pictures.ts';
import { between } from '../../training/injector/random.ts';
import * as recorder from '../../training/injector/recorder.ts';
import { installShaderBugs } from '../../training/injector/webgl-bugs.ts';
import { installClock, TICK_MS } from './clock.ts';
import { chooseBug, type LastingBug, VISIBLE_SHARE } from './lasting-bug.ts';
import type { Pictures, TapedFrame } from './tape.ts';
import { skipUnseenDraws } from './unseen-draws.ts';

const TICKS_A_FRAME = 6;
const FRAMES_A_SAMPLE = 5;
const BUG_SECONDS = { apart: 6, shortest: 1.1, longest: 2.5 };

// Taken before the recorder wraps it, which is then blind to these copies.
const { drawImage } = CanvasRenderingContext2D.prototype;
const scratch = document.createElement('canvas').getContext('2d', { willReadFrequently: true });

function png({ canvas }: Picture, { width, height }: typeof GLANCE): string {
  const pen = scratch as CanvasRenderingContext2D;
  Object.assign(pen.canvas, { width, height });
  pen.imageSmoothingEnabled = false;
  Reflect.apply(drawImage, pen, [canvas, 0, 0, width, height]);
  return pen.canvas.toDataURL().split(',')[1] as string;
}

Math.random = seeded(1);
installShaderBugs();
recorder.installRecorder();
const beginTick = skipUnseenDraws();
const tick = installClock();

let ticks = 0;
let taping = false;
let inputs: number[] = [];
let drawn: recorder.Frame = { calls: [], rewinds: new Map() };
let stale: Picture | undefined;
let episode: { number: number; until: number; bug?: LastingBug } = { number: 0, until: 0 };

const seconds = (): number => (ticks * TICK_MS) / 1000;
const bugIsDue = (lead = 0): boolean => seconds() + lead >= (episode.number + 1) * BUG_SECONDS.apart;
for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => inputs.push(seconds()), true);

function tapeFrame(): TapedFrame {
  const clean = composite();
  const isSample = ticks % (TICKS_A_FRAME * FRAMES_A_SAMPLE) === 0;
  const picturesOf = (picture: Picture): Pictures => ({
    glance: png(picture, GLANCE),
    sample: isSample ? png(picture, picture.canvas) : undefined,
  });
  const frame: TapedFrame = { time: seconds(), inputs, ...picturesOf(clean) };
  inputs = [];
  if (bugIsDue()) {
    const until = seconds() + between(BUG_SECONDS.shortest, BUG_SECONDS.longest);
    episode = { number: episode.number + 1, until, bug: chooseBug(drawn, clean, stale ?? clean) };
    stale = clean;
  }
  const { number, until, bug } = episode;
  if (!bug || seconds() > until) return frame;
  const faulty = bug.plant(drawn, clean);
  const share = changedShare(clean, faulty);
  const facts = { episode: number, name: bug.name, kind: bug.kind, share, visible: share >= VISIBLE_SHARE };
  return { ...frame, twin: { ...picturesOf(faulty), ...facts } };
}

/** Plays one tick, and keeps its calls if a bug may have to be planted in them. */
function playTick(isTaped: boolean): void {
  const keepsCalls = taping && (bugIsDue(0.1) || seconds() <= episode.until);
  const usesGl = drawn.calls.some(({ context }) => recorder.isGl(context));
  // Software WebGL is slow, so it draws only the frames that are taped. Some 2D games draw on few ticks.
  const frame = isTaped || (keepsCalls && !usesGl) ? recorder.startFrame() : undefined;
  if (!keepsCalls) recorder.stopRecording();
  beginTick(isTaped || !taping);
  tick();
  recorder.stopRecording();
  if (frame?.calls.length) drawn = frame;
}

const taper = {
  start(): void {
    taping = true;
  },

  play(milliseconds: number): TapedFrame[] {
    const frames: TapedFrame[] = [];
    for (let left = Math.ceil(milliseconds / TICK_MS); left > 0; left--) {
      const isTaped = taping && ++ticks % TICKS_A_FRAME === 0;
      playTick(isTaped);
      if (isTaped) frames.push(tapeFrame());
      recorder.fastForward();
    }
    return frames;
  },
};

declare global {
  var pixelblameTaper: typeof taper;
}

globalThis.pixelblameTaper = taper;
