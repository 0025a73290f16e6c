// The same part of the page and of the mockup, side by side.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CssRect, CssSize } from '../runtime/generated/protocol.ts';

/** Two PNG data URLs. */
export interface Crops {
  page: string;
  mockup: string;
}

/** Enough of the surroundings to see an edge or a gap. */
const MARGIN = 12;
/** A taller crop would shrink to a sliver. */
const TALLEST = 640;
/** Past this shape and width, two crops stay legible only one above the other. */
const WIDE_RATIO = 3;
const WIDE_WIDTH = 240;

/** The part of the page to show for something in `area`. */
export function framed(area: CssRect, page: CssSize): CssRect {
  const [x, y] = [Math.max(0, area.x - MARGIN), Math.max(0, area.y - MARGIN)];
  const width = Math.min(page.width, area.x + area.width + MARGIN) - x;
  const height = Math.min(page.height, area.y + area.height + MARGIN, y + TALLEST) - y;
  // What is missing from a page may lie beyond its end.
  return width > 0 && height > 0 ? { x, y, width, height } : area;
}

interface CropPairProps {
  area: CssRect;
  actual?: string;
  expected?: string;
  /** The crops, or a way to get them that is used once they scroll into view. */
  crops: Crops | ((area: CssRect) => Promise<Crops>);
}

function Value({ value }: { value?: string }): JSX.Element | null {
  if (value === undefined) return null;
  return (
    <>
      <code class="one-line" title={value}>
        {value}
      </code>
      {/^#[0-9a-f]{6,8}$/i.test(value) && <span class="swatch" style={{ background: value }} />}
    </>
  );
}

export function CropPair({ area, actual, expected, crops }: CropPairProps): JSX.Element {
  const [loaded, setLoaded] = useState(typeof crops === 'function' ? undefined : crops);
  const [enlarged, setEnlarged] = useState(false);
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (typeof crops !== 'function' || !box.current) return;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      // It fails only when a new run has begun, which replaces this view too.
      crops(area).then(setLoaded, () => undefined);
    });
    observer.observe(box.current);
    return () => observer.disconnect();
  }, [area.x, area.y, area.width, area.height]);

  const wide = area.width > WIDE_WIDTH && area.width > WIDE_RATIO * area.height;
  const sides = [
    { name: 'Mockup', tone: 'good', value: expected, picture: loaded?.mockup },
    { name: 'Page', tone: 'bad', value: actual, picture: loaded?.page },
  ];
  return (
    <div ref={box} class={`crops ${enlarged ? 'enlarged' : wide ? 'wide' : ''}`}>
      {sides.map(({ name, tone, value, picture }) => (
        <figure key={name} class={tone}>
          <figcaption class="row">
            <span class="muted">{name}</span>
            <Value value={value} />
          </figcaption>
          <button
            type="button"
            class="crop"
            style={{ '--width': area.width, '--height': area.height }}
            title={enlarged ? 'Shrink' : 'Enlarge'}
            onClick={() => setEnlarged(!enlarged)}
          >
            {picture && <img src={picture} alt={name} />}
          </button>
        </figure>
      ))}
    </div>
  );
}
