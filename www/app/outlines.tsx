// Numbered boxes over a picture or a page that is shown at any size.
import type { JSX } from 'preact';
import type { CssRect, CssSize } from '../../js/runtime/generated/protocol.ts';

/** Styles that put `area` in its place inside a `.stage` that shows `whole`. */
export function placed({ x, y, width, height }: CssRect, whole: CssSize): Record<string, string> {
  const across = (length: number): string => `${(100 * length) / whole.width}%`;
  const down = (length: number): string => `${(100 * length) / whole.height}%`;
  return { left: across(x), top: down(y), width: across(width), height: down(height) };
}

interface OutlinesProps {
  /** For each number, its places. */
  areas: CssRect[][];
  whole: CssSize;
  pointed?: number;
}

export function Outlines({ areas, whole, pointed }: OutlinesProps): JSX.Element {
  return (
    <div aria-hidden="true">
      {areas.flatMap((places, index) =>
        places.map((area, at) => (
          <span
            key={`${index} ${at}`}
            class={`outline ${index === pointed ? 'pointed' : ''}`}
            data-number={index + 1}
            style={placed(area, whole)}
          />
        )),
      )}
    </div>
  );
}
