// A report, or one finding of it, as Markdown. Everything that comes from a page is escaped.
import type { Finding, Report } from '../runtime/generated/protocol.ts';
import type { Crops } from './crops.tsx';
import { circumstances, fixCss, fullSelector, headline, KINDS, REASONS } from './wording.ts';

/** A finished run, with what a reader needs to repeat it. */
export interface Run {
  report: Report;
  mockupName: string;
  browser: string;
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** At the start of a line `-`, `+`, `=` and digits are markup too, so page text is never put there. */
const escaped = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|~&#@$]/g, '\\$&');

/** More backticks than any run of them in `text`. */
const fence = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));

function code(text: string): string {
  const padding = text.includes('`') ? ' ' : '';
  return fence(text, 1) + padding + oneLine(text) + padding + fence(text, 1);
}

/** Pairs of a name and a value. */
export function factsOf({ report, mockupName, browser }: Run): [string, string][] {
  return [
    ['URL', report.url],
    ['Mockup', mockupName],
    ['Compared at', circumstances(report)],
    ['Browser', browser],
  ];
}

export function findingFacts({ message, selector, property, actual, expected, suspects }: Finding): [string, string][] {
  const facts: [string, string | undefined][] = [
    ['Difference', message],
    ['Selector', selector],
    ['Property', property],
    ['On the page', actual],
    ['In the mockup', expected],
    ['Suspects', suspects.map(fullSelector).join(', ')],
  ];
  return facts.flatMap(([name, value]) => (value ? [[name, value]] : []));
}

const PROSE = new Set(['Difference', 'Mockup', 'Compared at', 'Browser']);

const listed = (facts: [string, string][]): string =>
  facts.map(([name, value]) => `- **${name}:** ${PROSE.has(name) ? escaped(value) : code(value)}`).join('\n');

function fixBlock(finding: Finding): string[] {
  const css = fixCss(finding);
  return finding.patches.length > 0 ? [`${fence(css, 3)}css\n${css}${fence(css, 3)}`] : [];
}

const title = ({ kind, selector, minor }: Finding): string =>
  `${KINDS[kind]}${minor ? ' (minor)' : ''}: ${code(selector)}`;

export function ticketMarkdown(run: Run, finding: Finding): string {
  const facts = listed([...findingFacts(finding), ...factsOf(run)]);
  return `${[`### ${title(finding)}`, facts, ...fixBlock(finding)].join('\n\n')}\n`;
}

/** `crops` holds the findings to list, by index. */
export function reportMarkdown(run: Run, crops: Map<number, Crops>): string {
  const { findings, unchecked, notes } = run.report;
  const open = findings.filter((_, index) => crops.has(index));
  const caveats = [
    ...unchecked.map(({ selector, reason }) => `- **Not checked:** ${code(selector)}, ${REASONS[reason]}`),
    ...notes.map((note) => `- **Note:** ${escaped(note)}`),
  ];
  const sections = [...crops].flatMap(([index, { mockup, page }]) => {
    const finding = findings[index] as Finding;
    const pictures = `| Mockup | Page |\n|---|---|\n| ![Mockup](${mockup}) | ![Page](${page}) |`;
    return [`## ${index + 1}. ${title(finding)}`, listed(findingFacts(finding)), ...fixBlock(finding), pictures];
  });
  const summary = [listed(factsOf(run)), ...caveats].join('\n');
  return `${[`# ${headline(run.report, open)}`, summary, ...sections].join('\n\n')}\n`;
}
