// The side panel and the DevTools panel: a bar of tabs over the views.
import '../../js/ui/theme.css';
import '../../js/ui/report.css';
import './panel.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { GameView } from '../game/view.tsx';
import { CompareView } from './compare-view.tsx';

const VIEWS: { name: string; View(props: { tabId: number }): JSX.Element | null }[] = [
  { name: 'Compare', View: CompareView },
  { name: 'Game', View: GameView },
];

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function App({ tabId }: { tabId: number }): JSX.Element {
  const [shown, setShown] = useState(0);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (shown + step + VIEWS.length) % VIEWS.length;
    setShown(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  return (
    <>
      <div class="tab-bar" role="tablist" aria-label="Pixelblame" onKeyDown={onKeyDown}>
        {VIEWS.map(({ name }, at) => (
          <button
            key={name}
            id={`tab-${at}`}
            type="button"
            role="tab"
            aria-selected={at === shown}
            tabIndex={at === shown ? 0 : -1}
            onClick={() => setShown(at)}
          >
            {name}
          </button>
        ))}
      </div>
      {/* Hidden views stay mounted, so that what they are doing goes on. */}
      {VIEWS.map(({ name, View }, at) => (
        <div key={name} class="view" role="tabpanel" aria-labelledby={`tab-${at}`} hidden={at !== shown}>
          <View tabId={tabId} />
        </div>
      ))}
    </>
  );
}
