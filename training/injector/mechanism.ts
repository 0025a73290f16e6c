/** What a plantable bug is, and how it chooses the draws it strikes. */
import { composite, type Picture } from './pictures.ts';
import { between, chance, pick } from './random.ts';
import { type Call, type Frame, type Interceptor, replay, rewind } from './recorder.ts';

export type Kind =
  'color-block' | 'noise' | 'repetition' | 'overlay' | 'missing-object' | 'text' | 'overexposed' | 'black-border';

/** A moment of play: the frame to break, the frames just before it, and how they looked. */
export interface Shot {
  frame: Frame;
  earlierFrames: Frame[];
  clean: Picture;
  /** The picture of the shot before this one. */
  stale: Picture;
}

export interface Mechanism {
  name: string;
  kind: Kind;
  /** The faulty picture, or nothing when the frame has no draw this bug could strike. */
  plant: (shot: Shot) => Picture | undefined;
}

export function drawsOf(frame: Frame): Call[] {
  return frame.calls.filter((call) => call.material !== undefined);
}

/** Every draw that shares one material, as when an asset fails, or a run of consecutive draws. */
function chooseVictims(draws: Call[]): Set<Call> {
  if (chance(0.6)) {
    const { material } = pick(draws);
    return new Set(draws.filter((draw) => draw.material === material));
  }
  const start = Math.floor(between(0, draws.length));
  return new Set(draws.slice(start, start + Math.ceil(between(0, 0.4) * draws.length)));
}

/** A bug that redraws the frame with `breakDraw()` standing in for some of the eligible draws. */
export function drawBug(
  name: string,
  kind: Kind,
  eligible: (draw: Call) => boolean,
  breakDraw: () => Interceptor,
): Mechanism {
  const plant = ({ frame }: Shot) => {
    const draws = drawsOf(frame).filter(eligible);
    if (draws.length === 0) return undefined;
    const victims = chooseVictims(draws);
    const broken = breakDraw();
    rewind(frame);
    replay(frame, (call) => (victims.has(call) ? broken(call) : call.invoke(call.args)));
    return composite();
  };
  return { name, kind, plant };
}
