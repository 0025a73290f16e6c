// How the tap, which runs among the page's own scripts, is asked from another world: by events on the canvas.
import type { Signal } from '../../runtime/generated/protocol.ts';

export const [QUESTION, ANSWER] = ['pixelblame-tap-question', 'pixelblame-tap-answer'];

/** `errors` waits for the GPU, so it is asked only when there is an event to explain. */
export type Question = 'tally' | 'errors' | 'is-2d' | 'close';

function ask(canvas: EventTarget, question: Question): unknown {
  let answer = '[]';
  const hear = (event: Event): void => {
    answer = (event as CustomEvent<string>).detail;
  };
  document.addEventListener(ANSWER, hear);
  canvas.dispatchEvent(new CustomEvent(QUESTION, { detail: question, composed: true }));
  document.removeEventListener(ANSWER, hear);
  return JSON.parse(answer);
}

/** Nothing, where there is no tap. */
export const askTap = (canvas: EventTarget, question: Exclude<Question, 'is-2d'>) => ask(canvas, question) as Signal[];

/** Whether the tap has seen a 2D context draw on it. Asking the canvas would create one if it had none. */
export const isDrawnIn2d = (canvas: EventTarget): boolean => ask(canvas, 'is-2d') === true;
