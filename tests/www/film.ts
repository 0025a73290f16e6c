// A video of a scrolling floor in which one frame is black, encoded frame by frame so that it is the same on any machine.
import { build } from 'esbuild';
import type { Browser } from 'playwright-core';
import { ROOT } from '../../scripts/shell.ts';
import { serve } from '../cli/harness.ts';

export const FILM = { frames: 150, rate: 30, black: 100 };

const SHOOTING = `
  import { BufferTarget, CanvasSource, Output, WebMOutputFormat } from 'mediabunny';
  export async function shoot({ frames, rate, black }) {
    const pen = new OffscreenCanvas(320, 180).getContext('2d');
    const source = new CanvasSource(pen.canvas, { codec: 'vp8', bitrate: 2e6 });
    const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
    output.addVideoTrack(source, { frameRate: rate });
    await output.start();
    for (let frame = 0; frame < frames; frame++) {
      for (let tile = 0; tile < 9 * 17; tile++) {
        pen.fillStyle = frame === black ? '#000' : tile % 2 ? '#364' : '#8ca';
        pen.fillRect((tile % 17) * 23 - (frame % 46), Math.floor(tile / 17) * 23, 23, 23);
      }
      await source.add(frame / rate, 1 / rate);
    }
    await output.finalize();
    return new Uint8Array(output.target.buffer).toBase64();
  }`;

export async function makeFilm(browser: Browser): Promise<Buffer> {
  const stdin = { contents: SHOOTING, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, globalName: 'studio', write: false });
  const page = await browser.newPage();
  // WebCodecs needs a secure context, which a blank page is not.
  await page.goto((await serve({ '/': '<!doctype html>' })).origin);
  const film = await page.evaluate(`${outputFiles[0].text}; studio.shoot(${JSON.stringify(FILM)})`);
  await page.close();
  return Buffer.from(String(film), 'base64');
}
