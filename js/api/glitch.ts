import type { Detector } from '../glitch/detector.ts';
import { loadDetector } from '../node/detector.ts';
import { checkOutput, readPicture, writeOutput } from '../node/files.ts';
import { namingPicture } from '../runtime/failure.ts';
import type { FrameVerdict } from '../runtime/generated/protocol.ts';
import type { PictureSource } from './options.ts';

export interface GlitchOptions {
  /** An ONNX file to use instead of the shipped model. It is read once. */
  model?: string;
  /** Where to save a PNG of the frame under its heat map. */
  heatMap?: string;
}

const detectors = new Map<string | undefined, Detector>();

/** Checks one still frame of a game for rendering glitches. Needs no browser. */
export async function glitch(frame: PictureSource, { model, heatMap }: GlitchOptions = {}): Promise<FrameVerdict> {
  if (heatMap) await checkOutput(heatMap, [frame, model]);
  const { name, bytes } = await readPicture(frame, 'The frame');
  const detector = detectors.get(model) ?? (await loadDetector(model));
  detectors.set(model, detector);
  try {
    const checked = detector.check(bytes, { heatMap: Boolean(heatMap) });
    if (heatMap && checked.heatMap) await writeOutput(heatMap, checked.heatMap);
    return checked.verdict;
  } catch (thrown) {
    throw namingPicture(name, thrown);
  }
}
