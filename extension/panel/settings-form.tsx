import type { JSX } from 'preact';
import type { Method, Perception } from '../../js/runtime/generated/protocol.ts';
import { NumberField, Switch, TextField } from './fields.tsx';
import { Regions } from './regions.tsx';
import type { SessionProps } from './use-session.ts';

const PERCEPTION: { name: keyof Perception; label: string; placeholder: string; min: number; max?: number }[] = [
  { name: 'thresholdPixels', label: 'Δ, pixels allowed', placeholder: '0', min: 0 },
  { name: 'fieldOfView', label: 'F, field of view (°)', placeholder: '45', min: 0.1, max: 89.9 },
  { name: 'luminance', label: 'L, luminance (cd/m²)', placeholder: '100', min: 0.1 },
  { name: 'colorFactor', label: 'C, colour factor', placeholder: '1', min: 0, max: 1 },
];

function MethodSettings({ state, commands }: SessionProps): JSX.Element {
  const { method = 'default', perception, tolerance, ignoreContent = false } = state.settings;
  return (
    <fieldset class="stack">
      <legend>What counts as a difference</legend>
      <div class="fields">
        <label class="field">
          <span>Method</span>
          <select
            value={method}
            onChange={(event) => commands.configure({ method: event.currentTarget.value as Method })}
          >
            <option value="default">Pixelblame</option>
            <option value="websee">WebSee</option>
          </select>
        </label>
        {method === 'default' && (
          <NumberField
            label="Tolerance (px)"
            placeholder="0"
            min={0}
            value={tolerance}
            onChange={(tolerance) => commands.configure({ tolerance })}
          />
        )}
      </div>
      {method === 'default' ? (
        <Switch
          label="Ignore different words and photos"
          on={ignoreContent}
          onChange={(ignoreContent) => commands.configure({ ignoreContent })}
        />
      ) : (
        <div class="fields">
          {PERCEPTION.map(({ name, ...field }) => (
            <NumberField
              key={name}
              {...field}
              whole={name === 'thresholdPixels'}
              value={perception?.[name]}
              onChange={(value) => commands.configure({ perception: { ...perception, [name]: value } })}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}

function AlignmentSettings({ state, commands }: SessionProps): JSX.Element {
  const { scale, width, offset, selector } = state.settings;
  const report = state.result?.report;
  const auto = (found: number | undefined): string =>
    found === undefined ? 'Auto' : `Auto (${Number(found.toFixed(2))})`;
  const offsetField = (axis: 'x' | 'y', label: string): JSX.Element => (
    <NumberField
      label={label}
      placeholder={auto(report?.fit.offset[axis])}
      value={offset?.[axis]}
      onChange={(value) =>
        commands.configure({
          offset: value === undefined ? undefined : { x: 0, y: 0, ...(offset ?? report?.fit.offset), [axis]: value },
        })
      }
    />
  );
  return (
    <fieldset class="stack">
      <legend>How the mockup lies on the page</legend>
      <div class="fields">
        <NumberField
          label="Scale"
          placeholder={auto(report?.fit.scale)}
          min={0.25}
          max={8}
          value={scale}
          onChange={(scale) => commands.configure({ scale })}
        />
        <NumberField
          label="Page width (px)"
          placeholder={auto(report?.viewport.width)}
          min={100}
          max={10_000}
          whole
          value={width}
          onChange={(width) => commands.configure({ width })}
        />
        {offsetField('x', 'Left (px)')}
        {offsetField('y', 'Top (px)')}
      </div>
      <TextField
        label="Only this element"
        placeholder="The whole page"
        value={selector}
        onChange={(selector) => commands.configure({ selector })}
      />
    </fieldset>
  );
}

export function SettingsForm(session: SessionProps): JSX.Element {
  return (
    <section class="card stack settings" aria-label="Settings">
      <MethodSettings {...session} />
      <AlignmentSettings {...session} />
      <Regions {...session} />
      <Switch
        label="Compare again after each reload or edit"
        on={session.state.watching}
        onChange={(on) => session.commands.setWatching(on)}
      />
      <p class="muted small">Settings are saved with the mockup, and hold from the next comparison.</p>
    </section>
  );
}
