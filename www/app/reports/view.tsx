import type { JSX } from 'preact';
import { useErrorBoundary, useState } from 'preact/hooks';
import { useTask } from '../../../js/game/use-task.ts';
import { PixelblameError } from '../../../js/runtime/failure.ts';
import { checkFileSize } from '../../../js/runtime/file-size.ts';
import { FailureNotice } from '../../../js/ui/notice.tsx';
import { useObjectUrl } from '../../../js/ui/object-url.ts';
import { readRecording } from '../../../js/watch/recording.ts';
import { Facts, RecordingView } from '../../../js/watch/views/recording-view.tsx';
import { Intake } from '../intake.tsx';
import { TaskStatus } from '../task-status.tsx';
import { ComparisonReport } from './comparison.tsx';

const ADVICE = 'Choose the HTML or JSON export of a comparison or of a recording.';

/** The file may have come from anyone, so it runs no script, and this page's policy keeps it from other sites. */
function HtmlReport({ name, html }: { name: string; html: Blob }): JSX.Element {
  return <iframe class="report-frame" title={name} sandbox="allow-same-origin" src={useObjectUrl(html)} />;
}

async function read(file: File): Promise<JSX.Element> {
  const refusal = (cause: string) => new PixelblameError('bad-options', `${file.name} ${cause}. ${ADVICE}`);
  checkFileSize(file.name, file.size, ADVICE);
  const text = await file.text();
  if (/^<!doctype html>.*?<title>Pixelblame/s.test(text.slice(0, 1000))) {
    return <HtmlReport name={file.name} html={new Blob([text], { type: 'text/html' })} />;
  }
  let content: Record<string, unknown>;
  try {
    content = Object(JSON.parse(text));
  } catch {
    throw refusal('is not a Pixelblame report, or is cut short');
  }
  if ('findings' in content) return <ComparisonReport report={content as never} />;
  if ('events' in content) {
    const recording = readRecording(content);
    return (
      <>
        <Facts recording={recording} />
        <RecordingView recording={recording} />
      </>
    );
  }
  throw refusal('is JSON, but not a Pixelblame report');
}

function Opened({ name, children }: { name: string; children: JSX.Element }): JSX.Element {
  const [damage] = useErrorBoundary();
  if (!damage) return children;
  return <FailureNotice failure={{ code: 'bad-options', message: `${name} is damaged. Export it again.` }} />;
}

export function ReportsView({ shown }: { shown: boolean }): JSX.Element {
  const task = useTask();
  const [opened, setOpened] = useState<JSX.Element>();
  const take = (file: File) =>
    task.run(`Reading ${file.name}`, async () => {
      setOpened(undefined);
      const view = await read(file);
      setOpened(
        <Opened key={performance.now()} name={file.name}>
          {view}
        </Opened>,
      );
    });
  return (
    <>
      <Intake
        id="report-file"
        accept=".json,.html"
        wanted="a report"
        formats="JSON or HTML"
        busy={task.activity !== undefined}
        compact={Boolean(opened ?? task.failure)}
        take={take}
      />
      <TaskStatus task={task} />
      {/* Two recordings in one document would share the ids of their events. */}
      {shown && opened}
    </>
  );
}
