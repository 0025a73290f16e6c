// Mockups as a design tool would export them: the same layout, rasterised differently.
import path from 'node:path';
import sharp from 'sharp';
import { screenshot, VIEWPORT, visit } from './browser.js';
import { decode, identical } from './pixels.js';
import { largestMove, rectsOf } from './survey.js';

const png = (image) => image.png();
const jpeg = (image) => image.jpeg({ quality: 85 });
const shrunk = (image) => image.resize({ width: VIEWPORT.width }).png();

export const RASTERISERS = [
  {
    name: '1x',
    scale: 1,
    fonts: { hintstyle: 'hintnone' },
    files: { '1x-unhinted.png': png, '1x-unhinted.jpg': jpeg },
  },
  // The hairline stroke imitates the heavier text of macOS, and keeps a tool's own 2x render from matching exactly.
  {
    name: '2x',
    scale: 2,
    fonts: { hintstyle: 'hintnone' },
    stroke: '0.15px',
    files: { '2x.png': png, '2x.jpg': jpeg, '1x-shrunk.png': shrunk },
  },
];

/** Writes this rasteriser's mockups and returns their names: none if it moved anything by more than 1 CSS px, or changed nothing. */
export async function exportMockups({ site, survey, folder, referenceFile }, { scale, fonts, stroke, files }) {
  const picture = await visit(site, { scale, fonts }, async (tab) => {
    if (stroke) await tab.addStyleTag({ content: `html { -webkit-text-stroke-width: ${stroke} }` });
    return largestMove(await rectsOf(tab), survey.rects) <= 1 && screenshot(tab);
  });
  if (!picture || (scale === 1 && identical(await decode(picture), await decode(referenceFile)))) return [];
  for (const [name, encode] of Object.entries(files)) await encode(sharp(picture)).toFile(path.join(folder, name));
  return Object.keys(files);
}
