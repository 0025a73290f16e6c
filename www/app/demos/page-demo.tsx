import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useTask } from '../../../js/game/use-task.ts';
import { startEngine } from '../../../js/runtime/engine-client.ts';
import type { Report } from '../../../js/runtime/generated/protocol.ts';
import type { Crops } from '../../../js/ui/crops.tsx';
import { download } from '../../../js/ui/download.ts';
import { cropArea, FindingCard } from '../../../js/ui/finding-card.tsx';
import { Icon } from '../../../js/ui/icon.tsx';
import { useObjectUrl } from '../../../js/ui/object-url.ts';
import { Verdict } from '../../../js/ui/verdict.tsx';
import { STAGES } from '../../../js/ui/wording.ts';
import { Outlines } from '../outlines.tsx';
import { TaskStatus } from '../task-status.tsx';
import { DEMO_VIEWPORT, DemoPage, demoPictures } from './demo-page.ts';

type Pictures = Awaited<ReturnType<typeof demoPictures>>;

interface Blamed {
  report: Report;
  /** One pair for each finding. */
  crops: Crops[];
}

async function blame(mockup: Blob, progress: (text: string) => void, stopped: AbortSignal): Promise<Blamed> {
  const demo = await DemoPage.open();
  const { remote, stop } = startEngine(
    'engine-worker.js',
    demo.host((stage) => progress(STAGES[stage])),
  );
  stopped.addEventListener('abort', () => stop());
  if (stopped.aborted) stop();
  try {
    const report = await remote.compare(mockup, { width: DEMO_VIEWPORT.width, fix: true });
    const crops = report.findings.map((finding) => remote.crops(cropArea(report, finding)));
    return { report, crops: await Promise.all(crops) };
  } finally {
    stop();
    demo.close();
  }
}

function Picture({ picture, name }: Pictures['page']): JSX.Element {
  return <img src={useObjectUrl(picture)} alt={name} />;
}

export function PageDemo({ shown }: { shown: boolean }): JSX.Element {
  const task = useTask();
  const [pictures, setPictures] = useState<Pictures>();
  const [side, setSide] = useState<keyof Pictures>('page');
  const [blamed, setBlamed] = useState<Blamed>();
  const [pointed, setPointed] = useState<number>();

  useEffect(() => {
    if (shown && !pictures) void task.run('Drawing the page', async () => setPictures(await demoPictures()));
  }, [shown]);

  if (!pictures) return <TaskStatus task={task} />;
  const compare = () =>
    task.run('Comparing', async (progress, stopped) => {
      setBlamed(undefined);
      setBlamed(await blame(pictures.mockup.picture, progress, stopped));
    });
  const pointing = (index: number) => ({
    enter: () => setPointed(index),
    leave: () => setPointed(undefined),
    choose() {
      setSide('page');
      document
        .querySelector(`.page-demo [data-number="${index + 1}"]`)
        ?.scrollIntoView({ block: 'center', behavior: 'smooth' });
    },
  });

  return (
    <div class="page-demo beside">
      <div class="stack">
        <div class="row wrap">
          <button type="button" aria-pressed={side === 'page'} onClick={() => setSide('page')}>
            Page
          </button>
          <button type="button" aria-pressed={side === 'mockup'} onClick={() => setSide('mockup')}>
            Mockup
          </button>
          <span class="grow" />
          <button type="button" class="quiet" onClick={() => download(pictures.mockup.name, pictures.mockup.picture)}>
            <Icon name="download" />
            Download the mockup
          </button>
        </div>
        <div class="stage">
          <Picture {...pictures[side]} />
          {blamed && side === 'page' && (
            <Outlines
              areas={blamed.report.findings.map(({ areas }) => areas)}
              whole={blamed.report.page}
              pointed={pointed}
            />
          )}
        </div>
      </div>
      <div class="stack">
        <button type="button" class="primary" disabled={task.activity !== undefined} onClick={compare}>
          <Icon name="play" />
          Compare with the mockup
        </button>
        <TaskStatus task={task} />
        {blamed && (
          <>
            <Verdict report={blamed.report} open={blamed.report.findings} />
            <ol class="findings">
              {blamed.crops.map((crops, index) => (
                <FindingCard
                  key={index}
                  report={blamed.report}
                  index={index}
                  crops={crops}
                  pointing={pointing(index)}
                />
              ))}
            </ol>
          </>
        )}
        <p class="muted small">
          With the extension installed, <a href="demo/index.html">open the page itself</a> and give it the downloaded
          mockup.
        </p>
      </div>
    </div>
  );
}
