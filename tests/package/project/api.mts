// A user's script. installed.test.ts type-checks it against the installed package, then runs it.
import { readFileSync } from 'node:fs';
import { compare, diff, type FrameVerdict, glitch, PixelblameError, type Report } from 'pixelblame';
import { expect } from 'pixelblame/playwright';

export function neverCalled(): void {
  // @ts-expect-error Only an open page has locators.
  compare('index.html', 'shop.png', { mask: [] });
  // @ts-expect-error A number cannot be compared with a mockup.
  expect(1).toMatchMockup('shop.png');
  // @ts-expect-error The result has no such field.
  diff('a.png', 'b.png').then((result) => result.findings);
}

const report: Report = await compare(`${process.env.BASE_URL}/wrong`, readFileSync('shop.png'));
const frame: FrameVerdict = await glitch('frame.png', { model: 'magenta.onnx' });
const refusal = await diff('shop.png', new Uint8Array(9)).catch(
  (error) => error instanceof PixelblameError && error.code,
);
const { verdict } = await diff('shop.png', readFileSync('shop.png'));

console.log(JSON.stringify([report.suspects[0]?.selector, frame.glitch, verdict, refusal]));
