// Takes a run out of the panel: as a file, or one finding as a ticket.
import type { Finding } from '../../js/runtime/generated/protocol.ts';
import { fingerprint } from '../../js/runtime/history.ts';
import type { Clipping } from '../../js/ui/copy-button.tsx';
import type { Crops } from '../../js/ui/crops.tsx';
import { download } from '../../js/ui/download.ts';
import { cropArea } from '../../js/ui/finding-card.tsx';
import { reportHtml, ticketHtml } from '../../js/ui/html.tsx';
import { type Run, reportMarkdown, ticketMarkdown } from '../../js/ui/markdown.ts';
import type { Result } from '../messaging/state.ts';
import type { SessionProps } from './use-session.ts';

export interface ResultProps extends SessionProps {
  result: Result;
}

export const isOpen = ({ state }: SessionProps, finding: Finding): boolean =>
  !state.accepted.includes(fingerprint(finding));

const runOf = ({ report, mockupName }: Result): Run => ({ report, mockupName, browser: navigator.userAgent });

async function openCrops(props: ResultProps): Promise<Map<number, Crops>> {
  const { report } = props.result;
  const crops = new Map<number, Crops>();
  for (const [index, finding] of report.findings.entries()) {
    if (isOpen(props, finding)) crops.set(index, await props.commands.crops(cropArea(report, finding)));
  }
  return crops;
}

export const EXPORTS: { name: string; extension: string; write(props: ResultProps): Promise<string> }[] = [
  { name: 'HTML', extension: 'html', write: async (props) => reportHtml(runOf(props.result), await openCrops(props)) },
  {
    name: 'Markdown',
    extension: 'md',
    write: async (props) => reportMarkdown(runOf(props.result), await openCrops(props)),
  },
  { name: 'JSON', extension: 'json', write: async ({ result }) => JSON.stringify(result.report, null, 2) },
];

export async function exportRun(props: ResultProps, { extension, write }: (typeof EXPORTS)[number]): Promise<void> {
  download(`pixelblame-report.${extension}`, new Blob([await write(props)]));
}

export async function ticketOf({ commands, result }: ResultProps, finding: Finding): Promise<Clipping> {
  const crops = await commands.crops(cropArea(result.report, finding));
  return {
    'text/plain': ticketMarkdown(runOf(result), finding),
    'text/html': ticketHtml(runOf(result), finding, crops),
  };
}
