import '../../js/game/game.css';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { FileButton } from '../../js/game/file-button.tsx';
import { adoptModel } from '../../js/game/inspector.ts';
import { ModelSettings } from '../../js/game/model-settings.tsx';
import { readModel, writeModel } from '../../js/game/model-store.ts';
import { checkFiles, type Results } from '../../js/game/results.ts';
import { ResultsView } from '../../js/game/results-view.tsx';
import { useTask } from '../../js/game/use-task.ts';
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import { useFileIntake } from '../../js/ui/file-intake.ts';
import { Icon } from '../../js/ui/icon.tsx';
import { FailureNotice } from '../../js/ui/notice.tsx';
import { useWatch } from '../watch/use-watch.ts';
import { WatchButton, WatchSection } from '../watch/view.tsx';
import { checkTab, type Scope } from './check-tab.ts';

function Welcome(): JSX.Element {
  return (
    <div class="drop-zone empty">
      <Icon name="game" />
      <h2>Check a game for glitches</h2>
      <p>Check finds the canvases on this page, and looks for missing textures, noise, smears and other faults.</p>
      <p>Watch keeps looking while you play, and saves a clip of each glitch.</p>
      <p class="small">You can also drop or paste screenshots here. Everything stays on this computer.</p>
    </div>
  );
}

export function GameView({ tabId }: { tabId: number }): JSX.Element {
  const { activity, failure, run, stop, dismiss } = useTask();
  const [shown, setShown] = useState<{ results: Results; time: Date }>();
  const [picked, setPicked] = useState<CssRect>();
  const [modelName, setModelName] = useState<string>();
  const [configuring, setConfiguring] = useState(false);
  const watch = useWatch(tabId);
  const root = useRef<HTMLDivElement>(null);
  const busy = activity !== undefined;

  // Another tab's panel may have changed the model.
  useEffect(() => void readModel().then((model) => setModelName(model?.name)), [busy, configuring]);

  const check = (scope: Scope) =>
    run('Looking for the game', async (progress, stopped) => {
      const results = await checkTab(tabId, scope, progress, stopped).catch((thrown) => {
        // An earlier verdict under a failure would be taken for this check's.
        setShown(undefined);
        setPicked(undefined);
        throw thrown;
      });
      if (!results) return;
      setShown({ results, time: new Date() });
      setPicked(results.picked);
    });
  const loadModel = (file: File) => run('Trying the model', (_, stopped) => adoptModel(file, stopped));
  function take(file: File, ...more: File[]): void {
    if (/\.onnx$/i.test(file.name)) return void loadModel(file);
    void run('Reading the pictures', async (progress, stopped) => {
      setShown({ results: await checkFiles([file, ...more], progress, stopped), time: new Date() });
    });
  }
  const dragging = useFileIntake(root, take);

  return (
    <div ref={root} class="game stack" aria-busy={busy}>
      <div class="row wrap game-bar">
        <button type="button" class="primary" disabled={busy} onClick={() => check(picked ? 'picked' : 'all')}>
          <Icon name="play" />
          Check
        </button>
        <WatchButton watch={watch} picked={picked} onStart={() => setShown(undefined)} />
        <button type="button" title="Pick a canvas or an area" disabled={busy} onClick={() => check('pick')}>
          <Icon name="target" />
          Pick
        </button>
        <FileButton id="screenshot-files" accept="image/*" multiple disabled={busy} onChosen={take}>
          <Icon name="picture" />
          Screenshots
        </FileButton>
        <button
          type="button"
          class="quiet"
          title="Game settings"
          aria-label="Game settings"
          aria-expanded={configuring}
          onClick={() => setConfiguring(!configuring)}
        >
          <Icon name="settings" />
        </button>
      </div>
      {picked && (
        <p class="row muted small">
          <span class="grow">Check and Watch keep to the part that you picked.</span>
          <button type="button" class="quiet" disabled={busy} onClick={() => check('all')}>
            Check all canvases
          </button>
        </p>
      )}
      {configuring ? (
        <ModelSettings
          name={modelName}
          busy={busy}
          onChosen={loadModel}
          onReset={() => run('Changing the model', () => writeModel(undefined))}
        />
      ) : (
        modelName !== undefined && <p class="muted small one-line">Model: {modelName}</p>
      )}
      {busy && (
        <section class="card row" aria-label="Progress">
          <p class="grow" role="status">
            {activity}…
          </p>
          <button type="button" onClick={stop}>
            Cancel
          </button>
        </section>
      )}
      {failure && <FailureNotice failure={failure} onDismiss={dismiss} />}
      {shown && <ResultsView key={shown.time.getTime()} {...shown} />}
      <WatchSection watch={watch}>{!shown && !busy && <Welcome />}</WatchSection>
      {dragging && !busy && (
        <div class="drop-cover empty">
          <Icon name="picture" />
          <h2>Drop to check</h2>
        </div>
      )}
    </div>
  );
}
