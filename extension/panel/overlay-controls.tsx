import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { CssPoint, Fit } from '../../js/runtime/generated/protocol.ts';
import type { Overlay, OverlayMode } from '../messaging/state.ts';
import type { SessionProps } from './use-session.ts';

const MODES: Record<OverlayMode, string> = {
  opacity: 'Opacity',
  slider: 'Slider',
  blink: 'Blink',
  difference: 'Difference',
};

const ARROWS: Record<string, CssPoint> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const SHIFT_STEP = 10;

export const FIRST_OVERLAY: Overlay = { mode: 'opacity', amount: 0.5, nudge: { x: 0, y: 0 } };

export function OverlayControls({
  commands,
  overlay,
  fit,
}: SessionProps & { overlay: Overlay; fit: Fit }): JSX.Element {
  const { mode, amount, nudge } = overlay;

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const arrow = ARROWS[event.key];
      if (!arrow || event.defaultPrevented || (event.target as Element).matches('input, select')) return;
      event.preventDefault();
      const step = event.shiftKey ? SHIFT_STEP : 1;
      void commands.nudgeOverlay({ x: arrow.x * step, y: arrow.y * step });
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [commands]);

  async function keepAlignment(): Promise<void> {
    await commands.configure({ scale: fit.scale, offset: { x: fit.offset.x + nudge.x, y: fit.offset.y + nudge.y } });
    await commands.setOverlay({ ...overlay, nudge: FIRST_OVERLAY.nudge });
    await commands.compare();
  }

  return (
    <section class="card stack" aria-label="Overlay">
      <div class="row modes">
        {(Object.keys(MODES) as OverlayMode[]).map((name) => (
          <button
            key={name}
            type="button"
            class="quiet"
            aria-pressed={name === mode}
            onClick={() => commands.setOverlay({ ...overlay, mode: name })}
          >
            {MODES[name]}
          </button>
        ))}
      </div>
      {(mode === 'opacity' || mode === 'slider') && (
        <input
          type="range"
          aria-label={mode === 'opacity' ? "The mockup's opacity" : 'Where the mockup ends'}
          min={0}
          max={1}
          step={0.01}
          defaultValue={amount}
          onInput={(event) => commands.setOverlay({ ...overlay, amount: event.currentTarget.valueAsNumber })}
        />
      )}
      {nudge.x === 0 && nudge.y === 0 ? (
        <p class="muted small">
          Arrow keys nudge the mockup; with <kbd>Shift</kbd>, by {SHIFT_STEP} px.
        </p>
      ) : (
        <div class="row">
          <p class="muted small grow">
            Nudged by {nudge.x}, {nudge.y} px
          </p>
          <button type="button" onClick={keepAlignment}>
            Compare like this
          </button>
        </div>
      )}
    </section>
  );
}
