// Watches taped play twice, clean and with its bugs, and scores the events: tsx bench/watch/replay.ts <set or game>...
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import sharp from 'sharp';
import * as engine from '../../dist/wasm/engine.js';
import * as inference from '../../dist/wasm/inference.js';
import { Detector } from '../../js/glitch/detector.ts';
import type { Due, Sample, WatchEvent } from '../../js/runtime/generated/protocol.ts';
import { takeSample } from '../../js/watch/sampling.ts';
import { DIST, ROOT } from '../../scripts/shell.ts';
import { gamesNamed } from './games.ts';
import { type Episode, printScores, type Replayed } from './scores.ts';
import { type Pictures, type TapedFrame, tapePath } from './tape.ts';

/** The taped frames are smaller than their canvases, which matters only to the regions. */
const CANVAS = [640, 360] as const;

engine.initSync({ module: readFileSync(join(DIST, 'wasm/engine_bg.wasm')) });
inference.initSync({ module: readFileSync(join(DIST, 'wasm/inference_bg.wasm')) });
const detector = new Detector(readFileSync(process.env.MODEL ?? join(ROOT, 'models/glitch.onnx')));

async function decode(png: string) {
  const { data, info } = await sharp(Buffer.from(png, 'base64'))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
}

/** One picture's pixels and samples, worked out once for both passes. */
async function prepare(time: number, { glance, sample }: Pictures) {
  const samples: Partial<Record<Due, Sample>> = {};
  async function sampleFor(due: Due): Promise<Sample> {
    samples[due] ??= takeSample(detector, { time, due, frame: await decode(sample as string) });
    return samples[due];
  }
  return { glance: await decode(glance), sampleFor: sample ? sampleFor : undefined };
}

function createPass() {
  const watcher = new engine.Watcher(1);
  const events = new Map<number, WatchEvent>();
  async function see({ time, inputs }: TapedFrame, { glance, sampleFor }: Awaited<ReturnType<typeof prepare>>) {
    for (const input of inputs) watcher.signal(input, { type: 'input' });
    watcher.frame(time, glance, ...CANVAS);
    const due = sampleFor && watcher.takeDue(time);
    if (due) watcher.sampled(await sampleFor(due));
    const { changed, withdrawn } = watcher.takeChanges();
    for (const event of changed) events.set(event.id, event);
    for (const id of withdrawn) events.delete(id);
  }
  return { see, events };
}

async function replay(game: string): Promise<Replayed> {
  const [clean, faulty] = [createPass(), createPass()];
  const episodes = new Map<number, Episode>();
  let seconds = 0;
  for await (const line of createInterface(createReadStream(tapePath(game)))) {
    const frame: TapedFrame = JSON.parse(line);
    const { time, twin } = frame;
    const pictures = await prepare(time, frame);
    await clean.see(frame, pictures);
    await faulty.see(frame, twin ? await prepare(time, twin) : pictures);
    seconds = time;
    if (!twin?.visible) continue;
    const episode = episodes.get(twin.episode) ?? { name: twin.name, start: time, end: time, shares: [] };
    episodes.set(twin.episode, { ...episode, end: time, shares: [...episode.shares, twin.share] });
  }
  return {
    game,
    seconds,
    alarms: [...clean.events.values()],
    events: [...faulty.events.values()],
    episodes: [...episodes.values()],
  };
}

const replayed: Replayed[] = [];
for (const { id } of gamesNamed(process.argv.slice(2))) replayed.push(await replay(id));
printScores(replayed);
