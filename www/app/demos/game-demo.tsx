import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { checkFiles, type Results } from '../../../js/game/results.ts';
import { ResultsView } from '../../../js/game/results-view.tsx';
import { useTask } from '../../../js/game/use-task.ts';
import { PixelblameError } from '../../../js/runtime/failure.ts';
import { Icon } from '../../../js/ui/icon.tsx';
import { TaskStatus } from '../task-status.tsx';

const GAME = `game/index.html${matchMedia('(prefers-reduced-motion)').matches ? '?pause' : ''}`;

async function frameOf(game: HTMLIFrameElement | null): Promise<File> {
  const canvas = game?.contentDocument?.querySelector('canvas');
  // A WebGL canvas can be read only in the task in which it was drawn.
  canvas?.dispatchEvent(new Event('redraw'));
  const png = canvas && (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve)));
  if (!png) throw new PixelblameError('capture-failed', 'The game has not started yet. Check again in a moment.');
  return new File([png], 'gem-glider.png');
}

export function GameDemo({ shown }: { shown: boolean }): JSX.Element {
  const task = useTask();
  const [checked, setChecked] = useState<{ results: Results; time: Date }>();
  const game = useRef<HTMLIFrameElement>(null);
  const check = () =>
    task.run('Checking the frame', async (_, stopped) => {
      const frame = await frameOf(game.current);
      setChecked(undefined);
      setChecked({ results: await checkFiles([frame], () => {}, stopped), time: new Date() });
    });

  return (
    <div class="beside">
      <div>{shown && <iframe ref={game} class="game-frame" src={GAME} title="The demo game" />}</div>
      <div class="stack">
        <button type="button" class="primary" disabled={task.activity !== undefined} onClick={check}>
          <Icon name="play" />
          Check this frame
        </button>
        <TaskStatus task={task} />
        {checked && <ResultsView {...checked} />}
        <p class="muted small">
          With the extension installed, <a href="game/index.html">open the game itself</a> and press Watch.
        </p>
      </div>
    </div>
  );
}
