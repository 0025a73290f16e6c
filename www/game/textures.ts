// The game's art, painted when it starts.
import { seeded } from '../../js/watch/random.ts';

type Pen = OffscreenCanvasRenderingContext2D;

const TILE = 256;
const random = seeded(2024);
const between = (low: number, high: number) => low + random() * (high - low);

function painted(paint: (pen: Pen) => void, width = TILE, height = TILE): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  paint(canvas.getContext('2d', { willReadFrequently: true }) as Pen);
  return canvas;
}

function fill(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

function shaded(gradient: CanvasGradient, ...colors: string[]): CanvasGradient {
  for (const [at, color] of colors.entries()) gradient.addColorStop(at / (colors.length - 1), color);
  return gradient;
}

function flecked(hue: number, saturation: number, lightness: number, length: number): OffscreenCanvas {
  return painted((pen) => {
    fill(pen, `hsl(${hue} ${saturation}% ${lightness}%)`);
    for (let fleck = 0; fleck < 1500; fleck++) {
      pen.fillStyle = `hsl(${hue + between(-14, 14)} ${saturation}% ${lightness + between(-9, 9)}% / 0.6)`;
      pen.fillRect(between(-4, TILE), between(-length, TILE), between(2, 6), between(3, length));
    }
  });
}

function masonry(hue: number, saturation: number, lightness: number, columns: number, rows: number): OffscreenCanvas {
  const [width, height] = [TILE / columns, TILE / rows];
  return painted((pen) => {
    fill(pen, `hsl(${hue} ${saturation}% ${lightness - 20}%)`);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        pen.fillStyle = `hsl(${hue + between(-6, 6)} ${saturation}% ${lightness + between(-7, 7)}%)`;
        const x = (column + (row % 2) / 2) * width;
        pen.beginPath();
        // Twice, so that a stone which leaves on the right comes back on the left.
        for (const left of [x, x - TILE]) pen.roundRect(left + 1.5, row * height + 1.5, width - 3, height - 3, 6);
        pen.fill();
      }
    }
  });
}

function striped(...colors: string[]): OffscreenCanvas {
  return painted((pen) => {
    for (const [at, color] of colors.entries()) {
      pen.fillStyle = color;
      pen.fillRect((at * TILE) / colors.length, 0, TILE, TILE);
    }
  });
}

function paintSky(pen: Pen): void {
  const { width, height } = pen.canvas;
  const horizon = height * 0.46;
  fill(pen, shaded(pen.createLinearGradient(0, 0, 0, horizon), '#3f74c4', '#7fb0e0', '#f4d9b8'));
  const sun = pen.createRadialGradient(width * 0.68, horizon * 0.55, 14, width * 0.68, horizon * 0.55, 110);
  fill(pen, shaded(sun, '#fff6d8', '#ffe9b055', '#ffe9b022', '#ffe9b000'));
  pen.fillStyle = '#ffffff1c';
  for (let cloud = 0; cloud < 8; cloud++) {
    const [x, y] = [between(0, width), between(20, horizon * 0.55)];
    for (let puff = 0; puff < 22; puff++) {
      pen.beginPath();
      pen.ellipse(x + between(-50, 50), y + between(-7, 7), between(16, 42), between(4, 10), 0, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  for (const [color, rise] of [
    ['#8d9cc4', 105],
    ['#7592ad', 62],
  ] as const) {
    pen.fillStyle = shaded(pen.createLinearGradient(0, horizon - rise, 0, horizon), color, color, '#d3d3c4');
    pen.beginPath();
    pen.moveTo(0, height);
    for (let x = 0; x < width + 30; x += between(12, 30)) {
      pen.lineTo(x, horizon - rise * (0.62 + 0.25 * Math.sin(x / 57 + rise) + between(-0.1, 0.1)));
    }
    pen.lineTo(width, height);
    pen.fill();
  }
}

export const TEXTURES = {
  sky: painted(paintSky, 1024, 512),
  grass: flecked(92, 42, 42, 12),
  needles: flecked(140, 40, 31, 26),
  bark: flecked(24, 38, 27, 50),
  stone: masonry(36, 14, 66, 4, 6),
  cobbles: masonry(32, 26, 63, 7, 10),
  tiles: masonry(10, 58, 50, 8, 8),
  wing: striped('#e8452f', '#fff4e0', '#e8452f', '#fff4e0', '#e8452f'),
  silk: striped('#ffc53d', '#e8452f', '#fff4e0', '#2f8fd0', '#fff4e0'),
  gold: flecked(46, 100, 60, 40),
  shade: painted((pen) => fill(pen, shaded(pen.createRadialGradient(128, 128, 50, 128, 128, 128), '#0217', '#0210'))),
  fallback: striped('#ff00ff'),
};

export type TextureName = keyof typeof TEXTURES;

/** A pooled buffer the size of the sky, with the random numbers that its last user left in it. */
export function pooledMemory(): ImageData {
  const { width, height } = TEXTURES.sky;
  return new ImageData(
    Uint8ClampedArray.from({ length: width * height }, () => random() * 256),
    width / 2,
  );
}
