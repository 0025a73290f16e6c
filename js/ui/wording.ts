// How the parts of a report are put into words, for every view and export.
import type {
  Finding,
  FindingKind,
  Identity,
  Report,
  Source,
  Stage,
  UncheckedReason,
} from '../runtime/generated/protocol.ts';

export const KINDS: Record<FindingKind, string> = {
  position: 'Position',
  size: 'Size',
  spacing: 'Spacing',
  color: 'Colour',
  typography: 'Typography',
  border: 'Border',
  shadow: 'Shadow',
  missing: 'Missing',
  extra: 'Extra',
  content: 'Content',
  'font-failed': 'Font failed',
  appearance: 'Appearance',
};

export const REASONS: Record<UncheckedReason, string> = {
  moving: 'moving',
  unreadable: 'unreadable',
  'not-loaded': 'did not load',
  'outside-mockup': 'outside the mockup',
  excluded: 'excluded',
};

export const STAGES: Record<Stage, string> = {
  preparing: 'Preparing the page',
  capturing: 'Capturing the page',
  comparing: 'Comparing',
  explaining: 'Finding the causes',
  verifying: 'Trying fixes',
};

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const fullSelector = ({ selector, path }: Identity): string => path?.join(' >>> ') ?? selector;

export function origin({ rule, stylesheet, variable }: Source): string {
  return `${rule} in ${stylesheet ?? 'the page'}${variable ? `, through ${variable}` : ''}`;
}

/** `open` are the findings that have not been accepted. */
export function headline({ verdict }: Report, open: Finding[]): string {
  if (verdict === 'match' && open.length === 0) return 'The page matches';
  if (open.length === 0) return 'Nothing new differs';
  const minor = open.filter((finding) => finding.minor).length;
  if (minor === open.length) return counted(minor, 'minor difference');
  return counted(open.length - minor, 'difference') + (minor > 0 ? `, and ${minor} minor` : '');
}

export function circumstances({ viewport, fit, method }: Report): string {
  const { x, y } = fit.offset;
  return [
    `Viewport ${Math.round(viewport.width)} × ${Math.round(viewport.height)}`,
    `mockup at ${Number(fit.scale.toFixed(2))}x${x || y ? `, placed at ${Math.round(x)}, ${Math.round(y)}` : ''}`,
    ...(method === 'websee' ? ['WebSee'] : []),
  ].join(' · ');
}

/** A finding's fix as CSS, one rule for each selector. */
export function fixRules({ patches }: Finding): string {
  return [...new Set(patches.map(({ selector }) => selector))]
    .map((selector) => {
      const own = patches.filter((patch) => patch.selector === selector);
      return `${selector} {\n${own.map(({ property, value }) => `  ${property}: ${value};\n`).join('')}}`;
    })
    .join('\n');
}

/** The same, under a comment that says where it belongs and whether it was borne out. */
export function fixCss(finding: Finding): string {
  const remarks = [...(finding.source ? [origin(finding.source)] : []), finding.verified ? 'verified' : 'not verified'];
  return `/* ${remarks.join('; ').replaceAll('*/', '*\\/')} */\n${fixRules(finding)}\n`;
}
