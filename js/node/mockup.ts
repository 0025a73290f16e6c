// A mockup as it is given: a picture, or the file of saved mockups that the extension exports.
import type { PictureSource } from '../api/options.ts';
import { PixelblameError } from '../runtime/failure.ts';
import type { Report } from '../runtime/generated/protocol.ts';
import { fingerprint } from '../runtime/history.ts';
import { type ExportedMockup, pageKey, readMockupFile, type Settings } from '../runtime/mockup-file.ts';
import { counted } from '../ui/wording.ts';
import { readPicture } from './files.ts';

export interface Mockup {
  name: string;
  picture: Uint8Array;
  settings: Settings;
  accepted: string[];
}

/** What a page keeps when it is served from another host or port, as it is in CI. */
const route = (key: string): string => key.replace(/^[a-z]+:\/\/[^/]*/, '');

function choose(saved: ExportedMockup[], url: URL, width: number | undefined): ExportedMockup {
  const key = pageKey(url.href);
  const exact = saved.filter(({ page }) => page === key);
  const ofPage = exact.length > 0 ? exact : saved.filter(({ page }) => route(page) === route(key));
  const fitting = ofPage.filter(({ breakpoint }) => !width || !breakpoint || breakpoint === width);
  if (fitting[0] && fitting.length === 1) return fitting[0];

  const list = (entries: ExportedMockup[]) =>
    entries.map(({ page, breakpoint }) => (breakpoint ? `${page} at ${breakpoint} px` : page)).join(', ');
  const message =
    ofPage.length === 0
      ? `No saved mockup is of ${route(key)}. The file has: ${list(saved) || 'none'}.`
      : `Choose one saved mockup by the width of the viewport (--viewport). The file has: ${list(ofPage)}.`;
  throw new PixelblameError('bad-options', message);
}

export async function readMockup(source: PictureSource, url: URL, width: number | undefined): Promise<Mockup> {
  const { name, bytes } = await readPicture(source, 'The mockup');
  if (bytes.toString('latin1', 0, 1) !== '{') return { name, picture: bytes, settings: {}, accepted: [] };
  const { picture, settings, accepted, breakpoint } = choose(readMockupFile(bytes.toString()), url, width);
  const base64 = picture.slice(picture.indexOf(',') + 1);
  return { name, picture: Buffer.from(base64, 'base64'), settings: { width: breakpoint, ...settings }, accepted };
}

/** The report without the findings that were accepted in the extension, and with a note that says so. */
export function withoutAccepted(report: Report, accepted: string[]): Report {
  const findings = report.findings.filter((finding) => !accepted.includes(fingerprint(finding)));
  const dropped = report.findings.length - findings.length;
  if (dropped === 0) return report;
  const nodes = new Set(findings.flatMap(({ suspects }) => suspects.map(({ node }) => node)));
  const patches = findings.flatMap((finding) => finding.patches);
  return {
    ...report,
    verdict: findings.length === 0 ? 'match' : report.verdict,
    findings,
    suspects: report.suspects.filter(({ node }) => nodes.has(node)),
    fixes: report.fixes.filter((fix) =>
      patches.some(({ selector, property }) => selector === fix.selector && property === fix.property),
    ),
    notes: [...report.notes, `Left out: ${counted(dropped, 'accepted finding')}.`],
  };
}
