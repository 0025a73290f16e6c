// The mockup laid over the page.
import type { Fit } from '../../js/runtime/generated/protocol.ts';
import type { Overlay } from '../messaging/state.ts';
import { add, createLayer, place } from './layer.ts';

export interface MockupOverlay {
  adjust(overlay: Overlay): void;
  remove(): void;
}

export function layMockup(picture: Blob, { offset, size }: Fit): MockupOverlay {
  const { surface, remove } = createLayer('mockup');
  const image = Object.assign(add(surface, 'img', 'picture'), { alt: '', src: URL.createObjectURL(picture) });
  return {
    adjust({ mode, amount, nudge }) {
      const y = offset.y + nudge.y;
      surface.className = `surface mockup ${mode}`;
      surface.style.setProperty('--amount', String(amount));
      surface.style.height = `${y + size.height}px`;
      place(image, { x: offset.x + nudge.x, y, ...size });
    },
    remove() {
      URL.revokeObjectURL(image.src);
      remove();
    },
  };
}
