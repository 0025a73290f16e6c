// The result of comparing two pictures: the verdict, the pictures over each other, and each region close up.
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { CssRect, CssSize, PictureDiff } from '../../../js/runtime/generated/protocol.ts';
import { CropPair, framed } from '../../../js/ui/crops.tsx';
import { download } from '../../../js/ui/download.ts';
import { Icon } from '../../../js/ui/icon.tsx';
import { useObjectUrl } from '../../../js/ui/object-url.ts';
import { counted } from '../../../js/ui/wording.ts';
import { Outlines, placed } from '../outlines.tsx';
import type { Compared } from './differ.ts';

const MODES = ['Differences', 'Slider', 'Mockup', 'Page'] as const;
/** Noise makes thousands of regions, and nobody reads past the largest. */
const REGIONS_SHOWN = 30;

const sizeOf = ({ width, height }: CssSize): string => `${width} × ${height}`;

function crop(picture: ImageBitmap, { x, y, width, height }: CssRect): string {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(picture, -x, -y);
  return canvas.toDataURL();
}

function Summary({ diff }: { diff: PictureDiff }): JSX.Element {
  const { verdict, regions, pixels } = diff;
  const [first, second] = diff.sizes.map(sizeOf);
  const matches = verdict === 'match';
  return (
    <section class={`card notice verdict ${matches ? 'good' : 'bad'}`} aria-label="Verdict" role="status">
      <Icon name={matches ? 'match' : 'alert'} />
      <div class="stack grow">
        <h2>{matches ? 'The pictures match' : `The pictures differ in ${counted(regions.length, 'region')}`}</h2>
        <p class="muted small">
          Changed pixels: {pixels.toLocaleString()} · {first === second ? first : `${first} against ${second}`}
        </p>
        {first !== second && (
          <p class="caveats small">
            The sizes differ. The top left corners were aligned, and what only one picture has counts as changed.
          </p>
        )}
      </div>
    </section>
  );
}

function Layer({ picture, size, whole, name }: { picture: Blob; size: CssSize; whole: CssSize; name: string }) {
  return <img src={useObjectUrl(picture)} alt={name} style={placed({ x: 0, y: 0, ...size }, whole)} />;
}

function Inspection({ mockup, page, diff, painted }: Compared): JSX.Element {
  const [mode, setMode] = useState<(typeof MODES)[number]>('Differences');
  const [split, setSplit] = useState(50);
  const [pointed, setPointed] = useState<number>();
  const stage = useRef<HTMLDivElement>(null);
  const [first, second] = diff.sizes;
  const whole = { width: Math.max(first.width, second.width), height: Math.max(first.height, second.height) };
  const regions = diff.regions.slice(0, REGIONS_SHOWN);
  const bitmaps = useMemo(
    () => ({ mockup: createImageBitmap(mockup.picture), page: createImageBitmap(page.picture) }),
    [mockup, page],
  );
  const crops = async (area: CssRect) => ({
    mockup: crop(await bitmaps.mockup, area),
    page: crop(await bitmaps.page, area),
  });
  const reveal = (index: number) =>
    stage.current?.querySelectorAll('.outline')[index]?.scrollIntoView({ block: 'center', behavior: 'smooth' });

  return (
    <div class="beside">
      <div class="stack">
        <div class="row wrap">
          {MODES.map((name) => (
            <button key={name} type="button" aria-pressed={name === mode} onClick={() => setMode(name)}>
              {name}
            </button>
          ))}
          <span class="grow" />
          <button
            type="button"
            class="quiet"
            disabled={!painted}
            onClick={() => painted && download('differences.png', painted)}
          >
            <Icon name="download" />
            PNG
          </button>
          <button
            type="button"
            class="quiet"
            onClick={() => download('differences.json', new Blob([JSON.stringify(diff)]))}
          >
            <Icon name="download" />
            JSON
          </button>
        </div>
        <div
          ref={stage}
          class="stage layers"
          style={{
            '--split': mode === 'Slider' ? `${split}%` : '100%',
            aspectRatio: `${whole.width} / ${whole.height}`,
            maxWidth: `${whole.width}px`,
          }}
        >
          {mode === 'Differences' && painted && (
            <Layer picture={painted} size={whole} whole={whole} name="Differences" />
          )}
          {(mode === 'Slider' || mode === 'Page') && (
            <Layer picture={page.picture} size={second} whole={whole} name="Page" />
          )}
          {(mode === 'Slider' || mode === 'Mockup') && (
            <div class="upper">
              <Layer picture={mockup.picture} size={first} whole={whole} name="Mockup" />
            </div>
          )}
          {mode === 'Slider' && (
            <input
              type="range"
              aria-label="How much of the mockup shows, from the left"
              step={0.5}
              value={split}
              onInput={({ currentTarget }) => setSplit(currentTarget.valueAsNumber)}
            />
          )}
          <Outlines areas={regions.map((region) => [region])} whole={whole} pointed={pointed} />
        </div>
      </div>
      <ol class="findings" aria-label="Regions">
        {regions.map((region, index) => (
          <li
            key={index}
            class="finding card stack"
            onMouseEnter={() => setPointed(index)}
            onMouseLeave={() => setPointed(undefined)}
            onFocusIn={() => setPointed(index)}
          >
            <header class="row">
              <span class="number">{index + 1}</span>
              <h3 class="grow">
                {sizeOf(region)} at {region.x}, {region.y}
              </h3>
              <button type="button" class="quiet small" onClick={() => reveal(index)}>
                <Icon name="target" />
                Show
              </button>
            </header>
            <CropPair area={framed(region, whole)} crops={crops} />
          </li>
        ))}
        {diff.regions.length > REGIONS_SHOWN && (
          <li class="muted small">
            The JSON lists {counted(diff.regions.length - REGIONS_SHOWN, 'smaller region')} too.
          </li>
        )}
      </ol>
    </div>
  );
}

export function Differences(compared: Compared): JSX.Element {
  return (
    <>
      <Summary diff={compared.diff} />
      {compared.diff.verdict === 'differs' && <Inspection {...compared} />}
    </>
  );
}
