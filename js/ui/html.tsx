// A report, or one finding of it, as HTML. The renderer escapes it, so what comes from a page stays text.
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Finding } from '../runtime/generated/protocol.ts';
import type { Crops } from './crops.tsx';
import { FindingCard } from './finding-card.tsx';
import { factsOf, findingFacts, type Run } from './markdown.ts';
import reportCss from './report.css' with { type: 'text' };
import themeCss from './theme.css' with { type: 'text' };
import { Verdict } from './verdict.tsx';
import { fixCss, KINDS } from './wording.ts';

function Facts({ facts }: { facts: [string, string][] }): JSX.Element {
  return (
    <div>
      {facts.map(([name, value]) => (
        <div key={name}>
          <b>{name}:</b> {value}
        </div>
      ))}
    </div>
  );
}

/** Plain elements, because issue trackers drop styles from what is pasted. */
export function ticketHtml(run: Run, finding: Finding, crops: Crops): string {
  return renderToString(
    <>
      <h3>
        {KINDS[finding.kind]}: <code>{finding.selector}</code>
      </h3>
      <Facts facts={[...findingFacts(finding), ...factsOf(run)]} />
      {finding.patches.length > 0 && <pre>{fixCss(finding)}</pre>}
      <p>Mockup:</p>
      <img src={crops.mockup} alt="Mockup" />
      <p>Page:</p>
      <img src={crops.page} alt="Page" />
    </>,
  );
}

/** One file that needs no other, and may run no script. */
export function htmlFile(title: string, content: JSX.Element, moreCss = ''): string {
  const body = renderToString(
    <main class="exported stack">
      <h1>{title}</h1>
      {content}
    </main>,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${themeCss}${reportCss}${moreCss}</style>
${body}
</html>
`;
}

/** `crops` holds the findings to list, by index. */
export function reportHtml(run: Run, crops: Map<number, Crops>): string {
  const { report } = run;
  return htmlFile(
    'Pixelblame report',
    <>
      <Facts facts={factsOf(run)} />
      <Verdict report={report} open={report.findings.filter((_, index) => crops.has(index))} />
      <ol class="findings">
        {[...crops].map(([index, pair]) => (
          <FindingCard key={index} report={report} index={index} crops={pair} />
        ))}
      </ol>
    </>,
  );
}
