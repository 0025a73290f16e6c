import { readModel } from '../../../js/game/model-store.ts';
import { startEngine } from '../../../js/runtime/engine-client.ts';
import { applyUpdate, newRecording, type Recording, type Update } from '../../../js/watch/recording.ts';
import type { VideoFunctions, VideoOwner } from './video-worker.ts';

export const isVideo = ({ type, name }: File): boolean => type.startsWith('video/') || /\.mkv$/i.test(name);

/** `show` gets the recording so far, and the share of the video that it covers. What is found outlasts a cancel. */
export async function checkVideo(
  file: File,
  show: (recording: Recording, share: number) => void,
  stopped: AbortSignal,
): Promise<void> {
  let recording = newRecording(file.name);
  let length = 0;
  function update(change: Update): void {
    recording = applyUpdate(recording, change);
    show(recording, recording.seconds / (length || Infinity));
  }
  const owner: VideoOwner = {
    update,
    began(seconds) {
      length = seconds;
    },
  };
  const { remote, stop } = startEngine<VideoFunctions>('video-worker.js', owner);
  stopped.addEventListener('abort', () => stop());
  try {
    await remote.check(file, (await readModel())?.onnx);
  } catch (thrown) {
    if (recording.frames > 0) {
      update({ type: 'ended' });
      update({ type: 'unchecked', text: `The check stopped after ${recording.seconds.toFixed(0)} s of the video.` });
    }
    throw thrown;
  } finally {
    stop();
  }
}
