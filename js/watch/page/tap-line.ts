// How the tap, which runs among the page's own scripts, is asked from another world: by events on the canvas.
import type { Signal } from '../../runtime/generated/protocol.ts';

export const [QUESTION, ANSWER] = ['pixelblame-tap-question', 'pixelblame-tap-answer'];

/** `errors` waits for the GPU, so it is asked only when there is an event to explain. */
export type Question = 'tally' | 'errors' | 'close';

/** Nothing, where there is no tap. */
export function askTap(canvas: EventTarget, question: Question): Signal[] {
  let answer = '[]';
  const hear = (event: Event): void => {
    answer = (event as CustomEvent<string>).detail;
  };
  document.addEventListener(ANSWER, hear);
  canvas.dispatchEvent(new CustomEvent(QUESTION, { detail: question, composed: true }));
  document.removeEventListener(ANSWER, hear);
  return JSON.parse(answer);
}
