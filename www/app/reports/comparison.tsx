import type { JSX } from 'preact';
import type { Report } from '../../../js/runtime/generated/protocol.ts';
import { FindingCard } from '../../../js/ui/finding-card.tsx';
import { Verdict } from '../../../js/ui/verdict.tsx';

const NO_CROPS = { page: '', mockup: '' };

export function ComparisonReport({ report }: { report: Report }): JSX.Element {
  return (
    <div class="without-crops stack">
      <p class="muted">
        <code>{report.url}</code> · A JSON report has no pictures; the HTML export has.
      </p>
      <Verdict report={report} open={report.findings} />
      <ol class="findings">
        {report.findings.map((_, index) => (
          <FindingCard key={index} report={report} index={index} crops={NO_CROPS} />
        ))}
      </ol>
    </div>
  );
}
