// Finds the game in this document: its largest canvas, with those that lie over or under it.
import { intersection, pictureRect, survey } from '../../game/surfaces.ts';
import { areaOf, readTree, withTag } from '../../page/tree.ts';
import type { Arrangement } from '../live/stack.ts';

export interface Stage {
  main: HTMLCanvasElement;
  /** From back to front, `main` among them. */
  layers: HTMLCanvasElement[];
}

/** Each layer is captured by itself, at a cost to the game. */
const MOST_LAYERS = 4;
/** Smaller canvases on top of the game are meters and maps. */
const LAYER_SHARE = 0.5;

const isOwnCanvas = (element: Element): element is HTMLCanvasElement =>
  element.localName === 'canvas' && element.ownerDocument === document;

export const isOnShow = (canvas: Element): boolean =>
  canvas.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && areaOf(pictureRect(canvas)) > 0;

const depthOf = (canvas: Element): number => Number(getComputedStyle(canvas).zIndex) || 0;

export const largestCanvas = (): HTMLCanvasElement | undefined =>
  survey()
    .surfaces.map(({ element }) => element)
    .find(isOwnCanvas);

/** In CSS pixels, or 0 if this document has no game. */
export function largestCanvasArea(): number {
  const canvas = largestCanvas();
  return canvas ? areaOf(pictureRect(canvas)) : 0;
}

export function stageAround(main: HTMLCanvasElement): Stage {
  const rect = pictureRect(main);
  const isLayer = (canvas: Element) =>
    isOnShow(canvas) && areaOf(intersection(rect, pictureRect(canvas))) >= LAYER_SHARE * areaOf(rect);
  const all = withTag(readTree(), 'canvas').filter(isOwnCanvas);
  const others = all.filter((canvas) => canvas !== main && isLayer(canvas)).slice(1 - MOST_LAYERS);
  const layers = all.filter((canvas) => canvas === main || others.includes(canvas));
  return { main, layers: layers.sort((a, b) => depthOf(a) - depthOf(b)) };
}

function backdropOf(element: Element | null): string {
  if (!element) return 'white';
  const { backgroundColor } = getComputedStyle(element);
  return backgroundColor.startsWith('rgb(') ? backgroundColor : backdropOf(element.parentElement);
}

export function arrangementOf({ main, layers }: Stage): Arrangement {
  const whole = pictureRect(main);
  const places = layers.map((layer) => {
    const { x, y, width, height } = isOnShow(layer) ? pictureRect(layer) : { ...whole, width: 0 };
    const [across, down] = [whole.width, whole.height];
    return { x: (x - whole.x) / across, y: (y - whole.y) / down, width: width / across, height: height / down };
  });
  return { backdrop: backdropOf(layers[0] ?? main), places, main: layers.indexOf(main) };
}
