/** Bugs of whole passes, GLIB's section 4.1: cameras off, clears skipped, post-effects left on. */
import { drawsOf, type Kind, type Mechanism, type Shot } from './mechanism.ts';
import { composite, copyOf, flatTexture, noiseTexture, type Picture } from './pictures.ts';
import { between, chance, pick } from './random.ts';
import { isClear, isGl, replay, rewind } from './recorder.ts';

type Box = [x: number, y: number, width: number, height: number];
type Pass = (output: Picture, shot: Shot, size: { width: number; height: number }) => void;

function finalPass(name: string, kind: Kind, pass: Pass): Mechanism {
  const plant = (shot: Shot) => {
    const output = copyOf(shot.clean.canvas);
    pass(output, shot, output.canvas);
    return output;
  };
  return { name, kind, plant };
}

function cameraBox(width: number, height: number): Box {
  const [w, h] = [width * between(0.08, 0.6), height * between(0.08, 0.6)];
  return [between(0, width - w), between(0, height - h), w, h].map(Math.round) as Box;
}

/** Draws the last few frames over one another, without their clears and backgrounds. */
function skipClears({ frame, earlierFrames }: Shot): Picture {
  const backgroundShare = between(0, 0.5);
  rewind(frame);
  replay(frame);
  for (const next of [...earlierFrames, frame]) {
    const draws = drawsOf(next);
    const background = new Set(draws.slice(0, Math.round(draws.length * backgroundShare)));
    replay(next, (call) => {
      if (isClear(call) && isGl(call.context)) call.invoke([call.context.DEPTH_BUFFER_BIT]);
      else if (!isClear(call) && !background.has(call)) call.invoke(call.args);
    });
  }
  return composite();
}

export const PASS_BUGS: Mechanism[] = [
  { name: 'clear-skipped', kind: 'overlay', plant: skipClears },
  finalPass('frame-ghosted', 'overlay', (output, { stale }, { width, height }) => {
    output.globalAlpha = between(0.35, 0.6);
    output.drawImage(stale.canvas, 0, 0, width, height);
  }),
  finalPass('tiles-stale', 'overlay', (output, { stale }, { width, height }) => {
    const side = pick([32, 48, 64]);
    output.beginPath();
    for (let x = 0; x < width; x += side) {
      for (let y = 0; y < height; y += side) if (chance(0.35)) output.rect(x, y, side, side);
    }
    output.clip();
    output.drawImage(stale.canvas, 0, 0, width, height);
  }),
  finalPass('camera-off', 'color-block', (output, _, { width, height }) => {
    output.drawImage(flatTexture().canvas, ...cameraBox(width, height));
  }),
  finalPass('target-uninitialised', 'noise', (output, _, { width, height }) => {
    output.fillStyle = output.createPattern(noiseTexture(256).canvas, 'repeat') as CanvasPattern;
    output.fillRect(...cameraBox(width, height));
  }),
  finalPass('row-pitch', 'noise', (output, _, { width, height }) => {
    const [x, y, w, h] = chance(0.5) ? cameraBox(width, height) : [0, 0, width, height];
    const { data } = output.getImageData(x, y, w, h);
    const misread = new ImageData(w, h);
    const pitch = w * 4 + pick([-13, -7, 5, 9, 22]);
    for (let row = 0; row < h; row++) {
      misread.data.set(data.subarray(row * pitch, row * pitch + w * 4), row * w * 4);
    }
    for (let alpha = 3; alpha < data.length; alpha += 4) misread.data[alpha] = 255;
    output.putImageData(misread, x, y);
  }),
  finalPass('mirror-effect', 'repetition', (output, { clean }, { width, height }) => {
    const sideways = chance(0.6);
    const half: Box = sideways ? [0, 0, width / 2, height] : [0, 0, width, height / 2];
    if (sideways) output.setTransform(-1, 0, 0, 1, width, 0);
    else output.setTransform(1, 0, 0, -1, 0, height);
    output.drawImage(clean.canvas, ...half, ...half);
  }),
  finalPass('target-wrapped', 'repetition', (output, { clean }, { width, height }) => {
    const box = cameraBox(width, height);
    const [x, y, w, h] = box;
    const sideways = chance(0.5);
    for (const copy of [-2, -1, 1, 2]) {
      const [left, top] = sideways ? [x + copy * w, y] : [x, y + copy * h];
      output.drawImage(clean.canvas, ...box, left, top, w, h);
    }
  }),
  finalPass('exposure-effect', 'overexposed', (output, { clean }) => {
    output.filter = `contrast(${between(0.7, 1)}) brightness(${between(2.5, 6)})`;
    output.drawImage(clean.canvas, 0, 0);
  }),
  finalPass('viewport-wrong', 'black-border', (output, { clean }, { width, height }) => {
    const shrink = between(0.55, 0.85);
    const [across, down] = pick<[number, number]>([
      [shrink, 1],
      [1, shrink],
      [shrink, shrink],
    ]);
    const [w, h] = [width * across, height * down];
    // WebGL's viewport hangs from the bottom left; a page that fits its canvas centres it.
    // Centred bars up to those of 4:3 in 16:9 are ordinary letterboxing, so they are not planted.
    const centred = shrink < 0.7 && chance(0.6);
    const [x, y] = centred ? [(width - w) / 2, (height - h) / 2] : [0, height - h];
    output.fillStyle = 'black';
    output.fillRect(0, 0, width, height);
    output.drawImage(clean.canvas, x, y, w, h);
  }),
];
