import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { adoptModel } from '../../../js/game/inspector.ts';
import { ModelSettings } from '../../../js/game/model-settings.tsx';
import { readModel, writeModel } from '../../../js/game/model-store.ts';
import { checkFiles } from '../../../js/game/results.ts';
import { ResultsView } from '../../../js/game/results-view.tsx';
import { useTask } from '../../../js/game/use-task.ts';
import { PixelblameError } from '../../../js/runtime/failure.ts';
import { download } from '../../../js/ui/download.ts';
import { Icon } from '../../../js/ui/icon.tsx';
import type { Recording } from '../../../js/watch/recording.ts';
import { recordingHtml } from '../../../js/watch/views/html.tsx';
import { RecordingView } from '../../../js/watch/views/recording-view.tsx';
import { Intake } from '../intake.tsx';
import { TaskStatus } from '../task-status.tsx';
import { checkVideo, isVideo } from './video.ts';

function Exports({ recording }: { recording: Recording }): JSX.Element {
  const formats = { html: recordingHtml, json: JSON.stringify };
  return (
    <div class="row">
      {Object.entries(formats).map(([format, write]) => (
        <button
          key={format}
          type="button"
          onClick={() => download(`${recording.url}.${format}`, new Blob([write(recording)]))}
        >
          <Icon name="download" />
          {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

export function GlitchesView({ shown }: { shown: boolean }): JSX.Element {
  const task = useTask();
  const [result, setResult] = useState<JSX.Element>();
  const [video, setVideo] = useState<{ recording: Recording; share: number }>();
  const [modelName, setModelName] = useState<string>();
  const busy = task.activity !== undefined;

  useEffect(() => void readModel().then((model) => setModelName(model?.name)), [busy]);

  const loadModel = (file: File) => task.run('Trying the model', (_, stopped) => adoptModel(file, stopped));
  function take(file: File, ...more: File[]): void {
    if (/\.onnx$/i.test(file.name)) return void loadModel(file);
    void task.run('Loading the model', async (progress, stopped) => {
      setResult(undefined);
      setVideo(undefined);
      if (more.length > 0 && [file, ...more].some(isVideo)) {
        throw new PixelblameError('bad-options', 'Choose one video at a time, or screenshots alone.');
      }
      if (isVideo(file)) {
        progress(`Checking ${file.name}`);
        return checkVideo(file, (recording, share) => setVideo({ recording, share }), stopped);
      }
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
        compact={busy || Boolean(result ?? video ?? task.failure)}
        take={take}
      />
      <TaskStatus task={task} share={video?.share} />
      {result}
      {shown && video && video.recording.frames > 0 && (
        <RecordingView recording={video.recording}>{!busy && <Exports recording={video.recording} />}</RecordingView>
      )}
      <ModelSettings
        name={modelName}
        busy={busy}
        onChosen={loadModel}
        onReset={() => task.run('Changing the model', () => writeModel(undefined))}
      />
    </>
  );
}
