// pixelblame compare
import { type CompareUrlOptions, compare as comparePage } from '../api/compare.ts';
import type { Perception } from '../runtime/generated/protocol.ts';
import { STAGES } from '../ui/wording.ts';
import { describeReport } from './describe-report.ts';
import { checkOutput } from './files.ts';
import { readRegions } from './regions-file.ts';
import { exitStatus, printJson, printLines, showProgress } from './terminal.ts';

interface CompareFlags extends Omit<CompareUrlOptions, 'regions'>, Partial<Perception> {
  regions?: string;
  timeout: number;
  json?: boolean;
}

export async function compare(page: string, mockup: string, flags: CompareFlags): Promise<number> {
  const { regions, thresholdPixels, fieldOfView, luminance, colorFactor } = flags;
  for (const output of [flags.picture, flags.report]) if (output && regions) await checkOutput(output, [regions]);
  const report = await comparePage(page, mockup, {
    ...flags,
    regions: regions === undefined ? undefined : await readRegions(regions),
    perception: { thresholdPixels, fieldOfView, luminance, colorFactor },
    timeoutSeconds: flags.timeout,
    onProgress: (stage) => showProgress(`${STAGES[stage]}…`),
  });
  if (flags.json) printJson(report);
  else printLines(describeReport(report));
  return exitStatus(report.verdict);
}
