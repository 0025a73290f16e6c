// Gives every frame of a video to the checks that watch a live game, as fast as it decodes. video.ts is the other end.

import type { VideoSample } from 'mediabunny';
import { BlobSource, Input, type InputVideoTrack, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } from 'mediabunny';
import { loadDetector } from '../../../js/game/load-detector.ts';
import { PixelblameError, toFailure } from '../../../js/runtime/failure.ts';
import { overMessages, type Remote } from '../../../js/runtime/rpc.ts';
import { drawnView, type View } from '../../../js/watch/pens.ts';
import { Pipeline } from '../../../js/watch/pipeline.ts';
import type { Update } from '../../../js/watch/recording.ts';
import { takeSample } from '../../../js/watch/sampling.ts';

export interface VideoOwner {
  began(seconds: number): void;
  update(update: Update): void;
}

const TICK_SECONDS = 0.1;

async function trackOf(file: File): Promise<InputVideoTrack> {
  const refusal = (cause: string) => new PixelblameError('bad-options', `${file.name} ${cause}`);
  if (!('VideoDecoder' in self))
    throw refusal('cannot be decoded here. Use a current browser, and HTTPS or localhost.');
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const track = await input.getPrimaryVideoTrack().catch(() => null);
  if (!track) throw refusal('holds no video that can be read. Choose an MP4, MOV, WebM or MKV file.');
  if (await track.canDecode()) return track;
  throw refusal(`is in a codec that this browser cannot decode (${track.codec ?? 'unknown'}). Convert it to VP9.`);
}

/** As the file states it, if it does: a file that is cut short then shows that it is. */
const lengthOf = async (track: InputVideoTrack): Promise<number> =>
  (await track.getDurationFromMetadata()) ?? track.computeDuration();

const viewOf = (sample: VideoSample): View =>
  drawnView({ width: sample.displayWidth, height: sample.displayHeight }, (pen, { width, height }) =>
    sample.draw(pen, 0, 0, width, height),
  );

const functions = {
  /** Resolves once the last update has been sent. */
  async check(file: File, model: Blob | undefined): Promise<void> {
    const track = await trackOf(file);
    const [detector, seconds] = await Promise.all([loadDetector(model), lengthOf(track)]);
    void owner.began(seconds);
    const pipeline = new Pipeline((update) => void owner.update(update));
    let clock = 0;
    /** A recorder may write no frames while nothing moves, and time has to pass all the same. */
    function advanceTo(time: number): void {
      for (; clock < time; clock += TICK_SECONDS) {
        const request = pipeline.request(clock);
        if (request) pipeline.sampled(takeSample(detector, request));
        pipeline.tick(clock);
      }
    }

    let shown: VideoSample | undefined;
    const samples = new VideoSampleSink(track).samples();
    const next = () =>
      samples.next().catch((thrown): IteratorResult<VideoSample> => {
        if (!shown) throw new PixelblameError('bad-options', `${file.name} is damaged (${toFailure(thrown).message}).`);
        void owner.update({ type: 'unchecked', text: `The video cannot be decoded after ${clock.toFixed(1)} s.` });
        return { done: true, value: undefined };
      });
    for (let step = await next(); !step.done; step = await next()) {
      const time = Math.max(0, step.value.timestamp);
      advanceTo(time);
      pipeline.frame(time, viewOf(step.value));
      shown?.close();
      shown = step.value;
    }
    if (!shown) throw new PixelblameError('bad-options', `${file.name} has no frames. It may have been cut short.`);
    const end = shown.timestamp + shown.duration;
    advanceTo(end);
    if (end < seconds - 1)
      void owner.update({
        type: 'unchecked',
        text: `It has no frames after ${end.toFixed(1)} s of ${seconds.toFixed(1)}.`,
      });
    await pipeline.finish(end);
  },
};

export type VideoFunctions = typeof functions;

const owner: Remote<VideoOwner> = overMessages<VideoOwner>(self, functions).remote;
