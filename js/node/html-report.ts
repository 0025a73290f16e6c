import type { Comparison } from '../../dist/wasm/engine.js';
import type { Crops } from '../ui/crops.tsx';
import { cropArea } from '../ui/finding-card.tsx';
import { reportHtml } from '../ui/html.tsx';
import type { Run } from '../ui/markdown.ts';

const dataUrl = (png: Uint8Array): string => `data:image/png;base64,${Buffer.from(png).toString('base64')}`;

/** The HTML file that the extension exports, with each finding's crops cut from `comparison`. */
export function illustrated(run: Run, comparison: Comparison): string {
  const crops = run.report.findings.map((finding): Crops => {
    const area = cropArea(run.report, finding);
    return { page: dataUrl(comparison.pageCrop(area)), mockup: dataUrl(comparison.mockupCrop(area)) };
  });
  return reportHtml(run, new Map(crops.entries()));
}
