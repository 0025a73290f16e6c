// Finds the game in this document: a canvas, with those that lie over or under it.
import { pictureRect, survey } from '../../game/surfaces.ts';
import { areaOf, overlap, readTree, viewportRect, withTag } from '../../page/tree.ts';
import type { CssRect } from '../../runtime/generated/protocol.ts';
import type { Arrangement } from '../live/stack.ts';

export interface Stage {
  main: HTMLCanvasElement;
  /** From back to front, `main` among them. */
  layers: HTMLCanvasElement[];
}

/** Each layer is captured by itself, at a cost to the game whenever it is drawn on. */
const MOST_LAYERS = 8;
/** Smaller canvases on top of the game are meters and maps. */
const LAYER_SHARE = 0.5;
const WHITE = [255, 255, 255];

export const isOwnCanvas = (element: Element | undefined): element is HTMLCanvasElement =>
  element?.localName === 'canvas' && element.ownerDocument === document;

export const isOnShow = (canvas: Element): boolean =>
  canvas.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && areaOf(pictureRect(canvas)) > 0;

const depthOf = (canvas: Element): number => Number(getComputedStyle(canvas).zIndex) || 0;
const shownCanvases = (): HTMLCanvasElement[] => withTag(readTree(), 'canvas').filter(isOwnCanvas).filter(isOnShow);

/** The candidate whose box is most like `area`, if any touches it. */
export function closestTo<Candidate extends Element>(area: CssRect, candidates: Candidate[]): Candidate | undefined {
  function likeness(candidate: Element): number {
    const rect = pictureRect(candidate);
    const shared = areaOf(overlap(rect, area));
    return shared / (areaOf(rect) + areaOf(area) - shared);
  }
  return candidates.filter((one) => likeness(one) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** What the element's containers leave of `rect`. The window and the page's own edges do not count. */
function unclipped(rect: CssRect, { parentElement: parent }: Element): CssRect {
  if (!parent || parent === document.body) return rect;
  const clips = /hidden|clip/.test(getComputedStyle(parent).overflow);
  return unclipped(clips ? overlap(rect, viewportRect(parent)) : rect, parent);
}

/** The largest canvas, unless that is a background which slides behind the opening that another one fills. */
export function gameCanvas(): HTMLCanvasElement | undefined {
  const { surfaces } = survey();
  const largest = surfaces.map(({ element }) => element).find(isOwnCanvas);
  return largest && (closestTo(unclipped(pictureRect(largest), largest), shownCanvases()) ?? largest);
}

/** In CSS pixels, or 0 without a canvas. */
export const canvasArea = (canvas: Element | undefined): number => (canvas ? areaOf(pictureRect(canvas)) : 0);

export function stageAround(main: HTMLCanvasElement): Stage {
  const rect = pictureRect(main);
  const isLayer = (canvas: Element) => areaOf(overlap(rect, pictureRect(canvas))) >= LAYER_SHARE * areaOf(rect);
  const all = withTag(readTree(), 'canvas').filter(isOwnCanvas);
  const others = all.filter((canvas) => canvas !== main && isOnShow(canvas) && isLayer(canvas)).slice(1 - MOST_LAYERS);
  const layers = all.filter((canvas) => canvas === main || others.includes(canvas));
  return { main, layers: layers.sort((a, b) => depthOf(a) - depthOf(b)) };
}

function backdropOf(element: Element | null): number[] {
  if (!element) return WHITE;
  const opaque = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(getComputedStyle(element).backgroundColor);
  return opaque?.slice(1).map(Number) ?? backdropOf(element.parentElement);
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
