import type { JSX } from 'preact';
import { Icon } from '../../js/ui/icon.tsx';
import { type MockupControls, SettingsToggle } from './mockup-bar.tsx';

export function Welcome({ state, commands, browse, configuring, onConfigure }: MockupControls): JSX.Element {
  return (
    <>
      <div class="drop-zone empty">
        <Icon name="picture" />
        <h2>Compare this page with its design</h2>
        <p>Pixelblame outlines what differs, names the element at fault and tries the CSS fix.</p>
        <button type="button" class="primary" onClick={browse}>
          <Icon name="upload" />
          Choose a mockup
        </button>
        <p class="small">
          or drop it here, or paste it.
          <br />
          PNG, JPEG, WebP, AVIF, GIF or SVG, at any scale.
        </p>
      </div>
      <div class="row wrap centred">
        <button type="button" class="quiet baseline" disabled={!state.page} onClick={() => commands.saveBaseline()}>
          <Icon name="camera" />
          Save page as baseline
        </button>
        <SettingsToggle configuring={configuring} onConfigure={onConfigure} />
      </div>
      {!configuring && <p class="muted small centred">Everything stays on this computer.</p>}
    </>
  );
}
