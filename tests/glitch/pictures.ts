import sharp from 'sharp';
import type { FrameRegion } from '../../js/runtime/generated/protocol.ts';

const filled = (width: number, height: number, background: string) => ({
  create: { width, height, channels: 3 as const, background },
});

/** Sky over grass, with magenta in `fault`. */
export function framePng(width: number, height: number, fault?: FrameRegion): Promise<Buffer> {
  const layers = [{ input: filled(width, height / 2, '#4a8'), left: 0, top: height / 2 }];
  if (fault) layers.push({ input: filled(fault.width, fault.height, '#f0f'), left: fault.x, top: fault.y });
  return sharp(filled(width, height, '#8cf'))
    .composite(layers)
    .png()
    .toBuffer();
}
