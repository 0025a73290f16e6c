// Recognises a finding from one run to the next.
import type { Finding } from './generated/protocol.ts';

/** The same for as long as the same thing is wrong, whatever its values. */
const subjectOf = ({ kind, selector, property }: Finding): string => JSON.stringify([kind, selector, property]);

/** The same only while it is wrong in the same way, so that an accepted finding speaks up when it changes. */
export function fingerprint(finding: Finding): string {
  const { actual, expected, message, areas, suspects } = finding;
  const sizes = areas.map(({ width, height }) => [Math.round(width), Math.round(height)]);
  const values = actual === undefined ? [message, sizes, suspects[0]?.text] : [actual, expected];
  return subjectOf(finding) + JSON.stringify(values);
}

export interface Changes {
  /** The earlier findings that are gone. */
  fixed: Finding[];
  /** Indices of the findings that the earlier run did not have. */
  fresh: number[];
}

export function changesSince(earlier: Finding[], findings: Finding[]): Changes {
  const before = new Set(earlier.map(subjectOf));
  const now = new Set(findings.map(subjectOf));
  return {
    fixed: earlier.filter((finding) => !now.has(subjectOf(finding))),
    fresh: findings.flatMap((finding, index) => (before.has(subjectOf(finding)) ? [] : [index])),
  };
}
