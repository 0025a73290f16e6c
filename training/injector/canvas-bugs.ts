/** Bugs in the 2D context's images, transforms, compositing and text. */
import { drawBug, type Kind, type Mechanism } from './mechanism.ts';
import { checkerTexture, flatTexture, noiseTexture, type Picture } from './pictures.ts';
import { between, pick } from './random.ts';
import { type Call, isGl } from './recorder.ts';

type Breaker = (context: CanvasRenderingContext2D, call: Call) => void;

const isCanvasDraw = (draw: Call) => !isGl(draw.context);
const isImage = (draw: Call) => draw.name === 'drawImage';
const isText = (draw: Call) => draw.name.endsWith('Text');
const isFill = (draw: Call) => isImage(draw) || draw.name === 'fill' || draw.name === 'fillRect';

function canvasBug(name: string, kind: Kind, eligible: (draw: Call) => boolean, choose: () => Breaker): Mechanism {
  return drawBug(name, kind, eligible, () => {
    const broken = choose();
    return (call) => {
      const context = call.context as CanvasRenderingContext2D;
      context.save();
      broken(context, call);
      context.restore();
    };
  });
}

function destinationOf({ args }: Call): number[] {
  const { width, height } = args[0] as HTMLImageElement;
  return (args.length === 3 ? [args[1], args[2], width, height] : args.slice(-4)) as number[];
}

function swapImage({ canvas }: Picture): Breaker {
  return (context, call) => {
    context.imageSmoothingEnabled = false;
    if (isImage(call)) {
      call.invoke([canvas, ...destinationOf(call)]);
      return;
    }
    context.fillStyle = context.createPattern(canvas, 'repeat') as CanvasPattern;
    call.invoke(call.args);
  };
}

function fontPixels(context: CanvasRenderingContext2D): number {
  return Number(/([\d.]+)px/.exec(context.font)?.[1] ?? 16);
}

export const CANVAS_BUGS: Mechanism[] = [
  canvasBug('texture-flat', 'color-block', isImage, () => swapImage(flatTexture())),
  canvasBug('texture-checker', 'color-block', isImage, () => swapImage(checkerTexture())),
  canvasBug('texture-uninitialised', 'noise', isFill, () => swapImage(noiseTexture())),
  canvasBug('blending-off', 'color-block', isImage, () => (context, call) => {
    context.fillStyle = 'black';
    context.fillRect(...(destinationOf(call) as [number, number, number, number]));
    call.invoke(call.args);
  }),
  canvasBug('vertices-thrown', 'color-block', isImage, () => {
    const [skew, stretch] = [between(-6, 6), between(5, 30)];
    return (context, call) => {
      const [x = 0, y = 0] = destinationOf(call);
      context.translate(x, y);
      context.transform(stretch, skew, 0, 1, 0, 0);
      context.translate(-x, -y);
      call.invoke(call.args);
    };
  }),
  canvasBug('blending-additive', 'overexposed', isFill, () => (context, call) => {
    context.globalCompositeOperation = 'lighter';
    for (let pass = 0; pass < 6; pass++) call.invoke(call.args);
  }),
  canvasBug('draws-dropped', 'missing-object', isCanvasDraw, () => () => {}),
  canvasBug('text-doubled', 'text', isText, () => {
    const [right, down] = [between(-0.6, 0.6), pick([-1, 1]) * between(0.2, 0.5)];
    return (context, call) => {
      call.invoke(call.args);
      context.translate(right * fontPixels(context), down * fontPixels(context));
      call.invoke(call.args);
    };
  }),
  canvasBug('glyphs-displaced', 'text', isText, () => (context, call) => {
    const [text, x, y] = call.args as [unknown, number, number];
    const size = fontPixels(context);
    for (const [index, glyph] of [...String(text)].entries()) {
      call.invoke([glyph, x + size * (index * 0.3 + between(-1, 1)), y + size * between(-1, 1)]);
    }
  }),
];
