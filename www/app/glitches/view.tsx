import '../../../js/game/game.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { adoptModel } from '../../../js/game/inspector.ts';
import { ModelSettings } from '../../../js/game/model-settings.tsx';
import { readModel, writeModel } from '../../../js/game/model-store.ts';
import { checkFiles } from '../../../js/game/results.ts';
import { ResultsView } from '../../../js/game/results-view.tsx';
import { useTask } from '../../../js/game/use-task.ts';
import { Intake } from '../intake.tsx';
import { TaskStatus } from '../task-status.tsx';

export function GlitchesView(): JSX.Element {
  const task = useTask();
  const [result, setResult] = useState<JSX.Element>();
  const [modelName, setModelName] = useState<string>();
  const busy = task.activity !== undefined;

  useEffect(() => void readModel().then((model) => setModelName(model?.name)), [busy]);

  const loadModel = (file: File) => task.run('Trying the model', (_, stopped) => adoptModel(file, stopped));
  function take(file: File, ...more: File[]): void {
    if (/\.onnx$/i.test(file.name)) return void loadModel(file);
    void task.run('Loading the model', async (progress, stopped) => {
      setResult(undefined);
      setResult(<ResultsView results={await checkFiles([file, ...more], progress, stopped)} time={new Date()} />);
    });
  }

  return (
    <>
      <Intake
        id="game-files"
        accept="image/*,video/*,.mkv"
        multiple
        wanted="screenshots or a video"
        formats="PNG, JPEG, WebP or GIF; MP4, MOV, WebM or MKV"
        busy={busy}
        compact={busy || Boolean(result ?? task.failure)}
        take={take}
      />
      <TaskStatus task={task} />
      {result}
      <ModelSettings
        name={modelName}
        busy={busy}
        onChosen={loadModel}
        onReset={() => task.run('Changing the model', () => writeModel(undefined))}
      />
    </>
  );
}
