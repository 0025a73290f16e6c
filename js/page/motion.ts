// Holds still whatever moves by itself.
import type { CssRect } from '../runtime/generated/protocol.ts';
import { showingLoopingPictures } from './looping-pictures.ts';
import { areaOf, grown, overlap, pageRect, type Tree, withTag } from './tree.ts';

export interface Held {
  /** Where the mockup may show another moment than the capture does. */
  area?: CssRect;
  resume?(): void;
}

/** Moments of a loop at which its element is measured; eighths catch a spinner's corners. */
const PHASES = 8;
const SMIL_TAGS = new Set(['animate', 'animateMotion', 'animateTransform']);

const parentOf = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;

/** How far its shadows reach beyond its box, as a pulsing badge's do. */
function shadowReach(element: Element): number {
  const shadows = getComputedStyle(element).boxShadow.matchAll(/(\S+)px (\S+)px (\S+)px (\S+)px(?! inset)/g);
  const reaches = [...shadows].map((lengths) => {
    const [, x = 0, y = 0, blur = 0, spread = 0] = lengths.map(Number);
    return Math.max(Math.abs(x), Math.abs(y)) + blur + spread;
  });
  return Math.max(0, ...reaches);
}

/** The part of its box and shadows that its ancestors do not clip. */
function shownArea(element: Element): CssRect | undefined {
  const rect = pageRect(element);
  // A transform turns and scales the shadow with its box.
  const magnified = rect.width / ((element as HTMLElement).offsetWidth || rect.width || 1);
  let area = grown(rect, shadowReach(element) * Math.max(1, magnified));
  // The body's `overflow` is the viewport's.
  for (let outer = parentOf(element); outer && outer !== element.ownerDocument.body; outer = parentOf(outer)) {
    if (getComputedStyle(outer).overflow !== 'visible') area = overlap(area, pageRect(outer));
  }
  return element.checkVisibility({ visibilityProperty: true }) && areaOf(area) > 0 ? area : undefined;
}

function sweptArea(animation: Animation, target: Element): CssRect | undefined {
  const { duration = 0, delay = 0 } = animation.effect?.getComputedTiming() ?? {};
  const rects = Array.from({ length: PHASES + 1 }, (_, phase) => {
    // Just short of each phase, because a loop's very end is its start again.
    animation.currentTime = delay + Math.max(0, (Number(duration) * phase) / PHASES - 1);
    return shownArea(target) ?? [];
  }).flat();
  if (rects.length === 0) return undefined;
  const x = Math.min(...rects.map((rect) => rect.x));
  const y = Math.min(...rects.map((rect) => rect.y));
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) - x;
  const height = Math.max(...rects.map((rect) => rect.y + rect.height)) - y;
  return { x, y, width, height };
}

function holdAnimation(animation: Animation): Held {
  const { currentTime, playbackRate, effect } = animation;
  const followsScroll = !(animation.timeline && typeof animation.timeline.currentTime === 'number');
  if (followsScroll) {
    animation.pause();
    return { resume: () => animation.play() };
  }
  if (Number.isFinite(effect?.getComputedTiming().endTime)) {
    animation.finish();
    return {};
  }
  // Not `pause`, after which a CSS animation no longer obeys `animation-play-state`.
  animation.playbackRate = 0;
  const { target } = effect as KeyframeEffect;
  const area = target ? sweptArea(animation, target) : undefined;
  animation.currentTime = 0;
  return { area, resume: () => Object.assign(animation, { currentTime, playbackRate }) };
}

export function runningAnimations(roots: Tree['roots']): Animation[] {
  return roots
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.playState === 'running' && animation.playbackRate !== 0);
}

/** Skips to the end of what ends, and stops what loops at its start. */
export const holdAnimations = (roots: Tree['roots']): Held[] => runningAnimations(roots).map(holdAnimation);

function holdSvg(svg: SVGSVGElement): Held {
  const time = svg.getCurrentTime();
  svg.pauseAnimations();
  svg.setCurrentTime(0);
  return {
    area: shownArea(svg),
    resume() {
      svg.setCurrentTime(time);
      svg.unpauseAnimations();
    },
  };
}

function holdVideo(video: HTMLVideoElement): Held {
  video.pause();
  return { area: shownArea(video), resume: () => void video.play() };
}

export async function holdMedia(tree: Tree): Promise<Held[]> {
  const smil = tree.elements.filter((element) => SMIL_TAGS.has(element.localName)) as SVGElement[];
  const svgs = new Set(smil.flatMap((element) => element.ownerSVGElement ?? []));
  const looping = await showingLoopingPictures(tree);
  return [
    ...[...svgs].filter((svg) => !svg.animationsPaused()).map(holdSvg),
    ...withTag(tree, 'video')
      .filter((video) => !video.paused)
      .map(holdVideo),
    ...looping.map((element) => ({ area: shownArea(element) })),
  ];
}
