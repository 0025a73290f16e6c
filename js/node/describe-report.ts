// A report as lines for a terminal.
import type { Finding, Report } from '../runtime/generated/protocol.ts';
import { counted, fullSelector, origin, REASONS } from '../ui/wording.ts';
import { harmless, style } from './terminal.ts';

const SUSPECTS_SHOWN = 5;
const MINOR_SHOWN = 5;
const INDENT = '    ';

function headline({ verdict, findings, unchecked, viewport, fit }: Report): string {
  const minor = findings.filter((finding) => finding.minor).length;
  const parts = [
    findings.length > minor && counted(findings.length - minor, 'finding'),
    minor > 0 && counted(minor, 'minor finding'),
    unchecked.length > 0 && `${counted(unchecked.length, 'part')} not checked`,
  ].filter(Boolean);
  const setting = `(viewport ${viewport.width}×${viewport.height}, mockup at ${Number(fit.scale.toFixed(2))}x)`;
  const word = verdict === 'match' ? style.green('Match') : style.red('Differs');
  return [word, parts.join(', '), style.dim(setting)].filter(Boolean).join('  ');
}

function details({ message, suspects, patches, verified, source }: Finding, withXPaths: boolean): string[] {
  const names = suspects.map((suspect) => {
    return harmless(fullSelector(suspect)) + (withXPaths ? `  ${style.dim(suspect.xpath)}` : '');
  });
  const rest = names.length - SUSPECTS_SHOWN;
  const outcome =
    verified === undefined
      ? style.dim('not tried; --fix tries it')
      : verified
        ? style.green('verified')
        : style.yellow('not verified');
  const labelled = (label: string, lines: string[]) =>
    lines.map((line, index) => style.dim((index === 0 ? label : '').padEnd(10)) + line);
  const fixes = patches.map(({ selector, property, value }) => harmless(`${selector} { ${property}: ${value} }`));
  return [
    harmless(message),
    ...labelled('Suspects', [...names.slice(0, SUSPECTS_SHOWN), ...(rest > 0 ? [style.dim(`and ${rest} more`)] : [])]),
    ...labelled(
      'Fix',
      fixes.map((fix) => `${fix}  ${outcome}`),
    ),
    ...labelled('Rule', source ? [harmless(origin(source))] : []),
  ].map((line) => INDENT + line);
}

export function describeReport(report: Report): string[] {
  const lines = [headline(report)];
  const section = (title: string, entries: string[]) => entries.length > 0 && lines.push('', title, ...entries);
  const minor: string[] = [];
  for (const [index, finding] of report.findings.entries()) {
    const title = `${`${index + 1}.`.padStart(INDENT.length - 1)} ${style.bold(finding.selector)}`;
    if (finding.minor) minor.push(`${title}  ${harmless(finding.message)}`);
    else section(`${title}  ${style.dim(finding.kind)}`, details(finding, report.method === 'websee'));
  }
  if (minor.length > MINOR_SHOWN + 1) {
    minor.splice(
      MINOR_SHOWN,
      minor.length,
      `${INDENT}and ${minor.length - MINOR_SHOWN} more; the JSON report lists all`,
    );
  }
  section(style.bold('Minor'), minor);
  section(
    style.yellow('Not checked'),
    report.unchecked.map(({ selector, reason }) => `${INDENT}${harmless(selector)}  ${REASONS[reason]}`),
  );
  section(
    style.bold('Notes'),
    report.notes.map((note) => INDENT + harmless(note)),
  );
  return lines;
}
