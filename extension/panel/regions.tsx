// Exclusion and dynamic-text regions: typed, drawn or picked.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RegionKind, SpecialRegion } from '../../js/runtime/generated/protocol.ts';
import { Icon, IconButton } from '../../js/ui/icon.tsx';
import { TextField } from './fields.tsx';
import type { SessionProps } from './use-session.ts';

const KINDS: Record<RegionKind, string> = { exclude: 'Exclude', 'dynamic-text': 'Dynamic text' };

/** Four numbers are a rectangle, which no selector can be. */
function placeOf(text: string): Pick<SpecialRegion, 'rect' | 'selector'> {
  const numbers = text.split(/[\s,]+/).map(Number);
  const [x = 0, y = 0, width = 0, height = 0] = numbers;
  return numbers.length === 4 && numbers.every(Number.isFinite)
    ? { rect: { x, y, width, height } }
    : { selector: text };
}

function describe({ rect, selector, style }: SpecialRegion): string {
  const place = rect ? `${rect.width} × ${rect.height} at ${rect.x}, ${rect.y}` : selector;
  return `${place}${style ? ` { ${style} }` : ''}`;
}

export function Regions({ state, commands }: SessionProps): JSX.Element {
  const { regions = [] } = state.settings;
  const [kind, setKind] = useState<RegionKind>('exclude');
  const [place, setPlace] = useState<string>();
  const [typedStyle, setTypedStyle] = useState<string>();
  // Counts additions, to give the form empty fields after each.
  const [added, setAdded] = useState(0);
  const style = kind === 'dynamic-text' ? typedStyle : undefined;
  const incomplete = kind === 'dynamic-text' && !style;

  function add(event: Event): void {
    event.preventDefault();
    if (!place) return;
    void commands.configure({ regions: [...regions, { kind, style, ...placeOf(place) }] });
    setPlace(undefined);
    setAdded(added + 1);
  }

  return (
    <fieldset class="stack">
      <legend>Regions</legend>
      {regions.length > 0 && (
        <ul class="regions">
          {regions.map((region, at) => (
            <li key={at} class="row">
              <span class="tag">{KINDS[region.kind]}</span>
              <code class="grow one-line" title={describe(region)}>
                {describe(region)}
              </code>
              <IconButton
                icon="trash"
                label="Remove region"
                onClick={() => commands.configure({ regions: regions.toSpliced(at, 1) })}
              />
            </li>
          ))}
        </ul>
      )}
      <form key={added} class="stack" onSubmit={add}>
        <TextField
          label="Selector, XPath or rectangle"
          placeholder=".advert, or x, y, width, height"
          value={place}
          onChange={setPlace}
        />
        {kind === 'dynamic-text' && (
          <TextField
            label="Style that its text must have"
            placeholder="font-size: 14px; color: #333"
            value={typedStyle}
            onChange={setTypedStyle}
          />
        )}
        <div class="row">
          <select
            class="grow"
            aria-label="Kind of region"
            value={kind}
            onChange={(event) => setKind(event.currentTarget.value as RegionKind)}
          >
            {Object.entries(KINDS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          <button type="submit" disabled={!place || incomplete}>
            Add
          </button>
          <button
            type="button"
            disabled={state.activity !== undefined || incomplete}
            onClick={() => commands.pickRegion(kind, style)}
          >
            <Icon name="target" />
            Mark on page
          </button>
        </div>
      </form>
    </fieldset>
  );
}
