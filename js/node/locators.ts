// Playwright's locators, as selectors that the probe understands.
import type { Locator, Page } from 'playwright-core';
import { PixelblameError } from '../runtime/failure.ts';

export const isLocator = (target: Page | Locator): target is Locator => 'page' in target;

export const pageOf = (target: Page | Locator): Page => (isLocator(target) ? target.page() : target);

/** Runs in the page. Null for an element in a frame from another origin. */
function pathsTo(elements: Element[]): (string | null)[] {
  return elements.map((element) => {
    const paths: string[] = [];
    for (let inner: Element | null = element; inner; ) {
      const steps: string[] = [];
      for (let step: Element | null = inner; step && step !== step.ownerDocument.documentElement; ) {
        steps.unshift(`:nth-child(${[...(step.parentNode?.children ?? [])].indexOf(step) + 1})`);
        step = step.parentElement;
      }
      const root = inner.getRootNode() as ShadowRoot | Document;
      // `host` is also the name of any form or image that a document has by that name.
      const host: Element | undefined = root === inner.ownerDocument ? undefined : (root as ShadowRoot).host;
      paths.unshift([host ? ':host' : ':root', ...steps].join(' > '));
      const view: Window | null = inner.ownerDocument.defaultView;
      inner = host ?? view?.frameElement ?? null;
      if (!inner && view !== top) return null;
    }
    return paths.join(' >>> ');
  });
}

/** One selector for each element that the locator matches at this moment. */
export async function selectorsOf(locator: Locator): Promise<string[]> {
  const paths = await locator.evaluateAll(pathsTo);
  if (paths.every((path) => path !== null)) return paths;
  const message = `${locator} is inside a frame from another origin, which cannot be read. Open the frame's own address.`;
  throw new PixelblameError('unscriptable', message);
}
