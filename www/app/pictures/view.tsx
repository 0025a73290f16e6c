import './pictures.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { FileButton } from '../../../js/game/file-button.tsx';
import { useTask } from '../../../js/game/use-task.ts';
import { PixelblameError } from '../../../js/runtime/failure.ts';
import { useFileIntake } from '../../../js/ui/file-intake.ts';
import { Icon } from '../../../js/ui/icon.tsx';
import { useObjectUrl } from '../../../js/ui/object-url.ts';
import { readablePicture } from '../../../js/ui/picture-file.ts';
import { demoPictures } from '../demos/demo-page.ts';
import { TaskStatus } from '../task-status.tsx';
import { type Compared, comparePictures } from './differ.ts';
import { Differences } from './differences.tsx';
import type { NamedPicture } from './worker.ts';

type Side = 'mockup' | 'page';
type Choice = Partial<Record<Side, NamedPicture>> & { threshold?: number };

const SIDES: Record<Side, { title: string; hint: string }> = {
  mockup: { title: 'Mockup', hint: 'How it should look' },
  page: { title: 'Page', hint: 'A screenshot of how it looks' },
};

function Thumbnail({ picture }: { picture: Blob }): JSX.Element {
  return <img src={useObjectUrl(picture)} alt="" />;
}

export function PicturesView(): JSX.Element {
  const task = useTask();
  const [choice, setChoice] = useState<Choice>({});
  const [compared, setCompared] = useState<Compared>();
  const root = useRef<HTMLDivElement>(null);
  /** The side that a dragged file was last over. */
  const hovered = useRef<Side | undefined>(undefined);
  const busy = task.activity !== undefined;

  const change = (changes: () => Choice | Promise<Choice>) =>
    task.run('Comparing', async (_, stopped) => {
      const next = { ...choice, ...(await changes()) };
      setChoice(next);
      setCompared(undefined);
      const { mockup, page, threshold } = next;
      if (mockup && page) await comparePictures({ mockup, page, threshold }, setCompared, stopped);
    });

  /** Two files fill both sides. One goes to `side`, or else to the mockup's if that is empty. */
  function take(files: File[], side: Side = choice.mockup ? 'page' : 'mockup'): void {
    void change(async () => {
      if (files.length > 2) throw new PixelblameError('bad-options', `Choose one picture or two, not ${files.length}.`);
      const read = async (file: File) => ({ name: file.name, picture: await readablePicture(file) });
      const [first, second] = await Promise.all(files.map(read));
      return second ? { mockup: first, page: second } : { [side]: first };
    });
  }
  const dragging = useFileIntake(root, (...files) => {
    take(files, hovered.current);
    hovered.current = undefined;
  });

  return (
    <div ref={root} class="stack" aria-busy={busy}>
      <div class={`sides ${dragging ? 'awaiting' : ''}`}>
        {(Object.keys(SIDES) as Side[]).map((side) => (
          <section
            key={side}
            class="side drop-zone row"
            onDragEnter={() => {
              hovered.current = side;
            }}
            aria-label={SIDES[side].title}
          >
            {choice[side] ? <Thumbnail picture={choice[side].picture} /> : <Icon name="picture" />}
            <div class="grow">
              <h2>{SIDES[side].title}</h2>
              <p class="muted one-line">{choice[side]?.name ?? SIDES[side].hint}</p>
            </div>
            <FileButton
              id={`${side}-file`}
              accept="image/*"
              multiple
              disabled={busy}
              onChosen={(...files) => take(files, side)}
            >
              {choice[side] ? 'Replace' : 'Choose'}
            </FileButton>
          </section>
        ))}
      </div>
      <div class="row wrap">
        <p class="grow muted small">Drop or paste PNG, JPEG, WebP, AVIF, GIF or SVG files.</p>
        <label class="row muted small" title="How far a colour channel may differ, of 255. Raise it for JPEG noise.">
          Threshold
          <input
            type="number"
            min={0}
            max={254}
            placeholder="2"
            readOnly={busy}
            onChange={({ currentTarget: input }) =>
              input.reportValidity() && change(() => ({ threshold: input.value ? input.valueAsNumber : undefined }))
            }
          />
        </label>
        <button
          type="button"
          disabled={busy || !(choice.mockup || choice.page)}
          onClick={() => change(() => ({ mockup: choice.page, page: choice.mockup }))}
        >
          <Icon name="refresh" />
          Swap
        </button>
        <button type="button" disabled={busy} onClick={() => change(demoPictures)}>
          <Icon name="play" />
          Try an example
        </button>
      </div>
      {(!compared || task.failure) && <TaskStatus task={task} />}
      {compared && <Differences {...compared} />}
    </div>
  );
}
