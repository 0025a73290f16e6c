// Mockups as a designer would draw them: every spacing a little off, and some of the copy a placeholder.
import path from 'node:path';
import { settle, VIEWPORT, visit } from './browser.js';
import { seeded } from './random.js';

const MAX_JITTER = 2;
const SHARE_REPLACED = 0.2;
/** A block that moves further sideways has wrapped onto another row: that is another layout, not a sloppy one. */
const MAX_SIDEWAYS = 40;
const DRAWS = 5;
const FILLER = 'loremipsumdolorsitametconsecteturadipiscingelitseddoeiusmodtemporincididuntutlabore';

/** Runs in the page. Returns how far the block that moved most went sideways. */
function roughen({ draws, maxJitter, shareReplaced, filler }) {
  let turn = 0;
  const next = () => draws[turn++ % draws.length];
  const sides = ['top', 'right', 'bottom', 'left'];
  const properties = [...sides.flatMap((side) => [`margin-${side}`, `padding-${side}`]), 'row-gap', 'column-gap'];
  const elements = [...document.querySelectorAll('body, body *')].filter(
    (element) => element.checkVisibility() && !element.ownerSVGElement,
  );
  const blocks = elements.filter((element) => !getComputedStyle(element).display.startsWith('inline'));
  const lefts = () => blocks.map((element) => element.getBoundingClientRect().left);
  const before = lefts();

  const spacings = elements.flatMap((element) =>
    properties.flatMap((property) => {
      const pixels = Number(getComputedStyle(element).getPropertyValue(property).replace(/px$/, ''));
      return pixels && String(element.computedStyleMap().get(property)) !== 'auto'
        ? [{ element, property, pixels }]
        : [];
    }),
  );
  for (const { element, property, pixels } of spacings) {
    const jittered = pixels + Math.floor(next() * (2 * maxJitter + 1)) - maxJitter;
    element.style.setProperty(property, `${pixels > 0 ? Math.max(0, jittered) : jittered}px`, 'important');
  }

  const placeholder = (word) => {
    const start = Math.floor(next() * filler.length);
    return [...word]
      .map((letter, at) => {
        const other = filler[(start + at) % filler.length];
        return letter === letter.toLowerCase() ? other : other.toUpperCase();
      })
      .join('');
  };
  for (const node of elements.flatMap((element) => [...element.childNodes])) {
    if (node.nodeType === Node.TEXT_NODE && /\p{L}{2}/u.test(node.data) && next() < shareReplaced) {
      node.data = node.data.replace(/\p{L}+/gu, placeholder);
    }
  }
  return lefts().reduce((most, left, at) => Math.max(most, Math.abs(left - before[at])), 0);
}

/** Writes this case's own mockup and returns its name. Of draws that all break the layout, the mildest is kept. */
export async function jitteredMockup({ site, folder }, id) {
  const name = `${id}.png`;
  let mildest = Infinity;
  for (let draw = 0; draw < DRAWS && mildest > MAX_SIDEWAYS; draw++) {
    const random = seeded(id, 'jitter', draw);
    const draws = Array.from({ length: 9973 }, () => random.between(0, 9999) / 10_000);
    await visit(site, {}, async (tab) => {
      const sideways = await tab.evaluate(roughen, {
        draws,
        maxJitter: MAX_JITTER,
        shareReplaced: SHARE_REPLACED,
        filler: FILLER,
      });
      if (sideways >= mildest) return;
      mildest = sideways;
      await settle(tab);
      // A jittered negative margin may stick out of the page, which an artboard would cut off.
      const clip = { x: 0, y: 0, width: VIEWPORT.width, height: 30_000 };
      await tab.screenshot({ fullPage: true, clip, path: path.join(folder, name) });
    });
  }
  return name;
}
