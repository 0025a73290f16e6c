// The chosen mockup, the page's other ones, and the buttons that start a comparison.
import type { JSX } from 'preact';
import { download } from '../../js/ui/download.ts';
import { Icon } from '../../js/ui/icon.tsx';
import type { MockupSummary } from '../messaging/state.ts';
import { Menu, MenuItem } from './menu.tsx';
import type { SessionProps } from './use-session.ts';

interface SettingsToggleProps {
  configuring: boolean;
  onConfigure(): void;
}

export interface MockupControls extends SessionProps, SettingsToggleProps {
  /** Opens the file chooser. */
  browse(): void;
}

/** Time to go back to the page and open a menu. */
const DELAY_SECONDS = 5;

export function SettingsToggle({
  configuring,
  onConfigure,
  compact,
}: SettingsToggleProps & { compact?: boolean }): JSX.Element {
  return (
    <button
      type="button"
      class={compact ? '' : 'quiet'}
      title="Settings"
      aria-label="Settings"
      aria-expanded={configuring}
      onClick={onConfigure}
    >
      <Icon name="settings" />
      {!compact && 'Settings'}
    </button>
  );
}

const titleOf = ({ name, breakpoint }: MockupSummary): string => (breakpoint ? `${name} (${breakpoint} px)` : name);

export function MockupBar({ state, commands, browse, ...toggle }: MockupControls): JSX.Element | null {
  const mockup = state.mockups.find(({ id }) => id === state.mockupId);
  if (!mockup) return null;
  const busy = state.activity !== undefined;
  const byWidth = state.mockups.toSorted((a, b) => (b.breakpoint ?? 0) - (a.breakpoint ?? 0));
  const exportAll = async (): Promise<void> =>
    download('pixelblame-mockups.json', new Blob([await commands.exportMockups()], { type: 'application/json' }));

  return (
    <section class="card stack mockup" aria-label="Mockup">
      <div class="row">
        <img src={mockup.thumbnail} alt="" />
        <div class="grow">
          {byWidth.length > 1 ? (
            <select
              aria-label="Mockup"
              value={mockup.id}
              onChange={(event) => commands.chooseMockup(event.currentTarget.value)}
            >
              {byWidth.map((other) => (
                <option key={other.id} value={other.id}>
                  {titleOf(other)}
                </option>
              ))}
            </select>
          ) : (
            <h2 class="one-line" title={mockup.name}>
              {mockup.name}
            </h2>
          )}
          <p class="muted small">
            {mockup.size.width} × {mockup.size.height}
          </p>
        </div>
        <Menu icon="more" label="Mockups">
          <MenuItem icon="upload" onClick={browse}>
            Add or import a mockup…
          </MenuItem>
          <MenuItem icon="camera" onClick={() => commands.saveBaseline()}>
            Save page as baseline
          </MenuItem>
          <MenuItem icon="download" onClick={exportAll}>
            Export saved mockups
          </MenuItem>
          <MenuItem icon="trash" onClick={() => commands.removeMockup(mockup.id)}>
            Remove this mockup
          </MenuItem>
        </Menu>
      </div>
      <div class="row wrap">
        <button type="button" class="primary" disabled={busy} onClick={() => commands.compare()}>
          <Icon name={state.result ? 'refresh' : 'target'} />
          {state.result ? 'Compare again' : 'Compare'}
        </button>
        <button
          type="button"
          disabled={busy}
          title={`Compare in ${DELAY_SECONDS} seconds, to catch a hover, a focus or an open menu`}
          aria-label={`Compare in ${DELAY_SECONDS} seconds`}
          onClick={() => commands.compare({ delay: DELAY_SECONDS })}
        >
          <Icon name="timer" />
          {DELAY_SECONDS} s
        </button>
        <SettingsToggle {...toggle} compact />
      </div>
    </section>
  );
}
