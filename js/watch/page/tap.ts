// Runs among the page's own scripts, and counts the calls made on its canvases. Every call goes through unchanged.
import type { Signal } from '../../runtime/generated/protocol.ts';
import { type Gl, nameOfError, peekErrors } from './gl-errors.ts';
import { ANSWER, QUESTION, type Question } from './tap-line.ts';

type Context = Gl | CanvasRenderingContext2D;
type Method = (this: Context, ...args: unknown[]) => unknown;
type Listener = (context: Context, args: unknown[], result: unknown) => void;

interface Tally {
  context: Context;
  clears: number;
  draws: number;
}

const CLEARS = /^clear(Rect)?$/;
const DRAWS = /^(draw(Image|(Arrays|Elements)(Instanced)?|RangeElements)|(fill|stroke)(Rect|Text)?)$/;
const MOST_KEPT = 20;

function wrap(prototype: object, name: string, listener: Listener, closed: AbortSignal): void {
  const native: Method = Reflect.get(prototype, name);
  const wrapper = function (this: Context, ...args: unknown[]): unknown {
    const result = native.apply(this, args);
    if (!closed.aborted) listener(this, args, result);
    return result;
  };
  Object.defineProperties(wrapper, { name: { value: native.name }, length: { value: native.length } });
  Reflect.set(prototype, name, wrapper);
  // If the page has wrapped it in turn, it stays, and only forwards.
  closed.addEventListener(
    'abort',
    () => Reflect.get(prototype, name) === wrapper && Reflect.set(prototype, name, native),
  );
}

function tapCanvases(closed: AbortSignal): (canvas: EventTarget, question: Question) => Signal[] | boolean {
  const tallies = new WeakMap<object, Tally>();
  const getErrors = new Map<object, () => number>();
  const errors = new Set<string>();
  /** Asking at once would make the game wait for each link. */
  let linked: [Gl, WebGLProgram][] = [];
  let last: Tally | undefined;

  const report = (text: string) => errors.size < MOST_KEPT && errors.add(text.replaceAll('\0', '').trim());
  function tallyOf(context: Context): Tally {
    if (last?.context === context) return last;
    last = tallies.get(context.canvas) ?? { context, clears: 0, draws: 0 };
    tallies.set(context.canvas, last);
    return last;
  }
  const listeners: Record<string, Listener> = {
    getError: (_, __, code) => nameOfError(code as number) && report(`WebGL error ${nameOfError(code as number)}.`),
    getShaderInfoLog: (_, __, log) => /ERROR/.test(String(log)) && report(`A shader did not compile: ${log}`),
    linkProgram(gl, [program]) {
      linked = [...linked.slice(1 - MOST_KEPT), [gl as Gl, program as WebGLProgram]];
    },
  };

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext, CanvasRenderingContext2D]) {
    if ('getError' in prototype) getErrors.set(prototype, prototype.getError);
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (CLEARS.test(name)) wrap(prototype, name, (context) => tallyOf(context).clears++, closed);
      else if (DRAWS.test(name)) wrap(prototype, name, (context) => tallyOf(context).draws++, closed);
      else if (Object.hasOwn(listeners, name)) wrap(prototype, name, listeners[name] as Listener, closed);
    }
  }

  function lookForErrors(context: Context | undefined): void {
    for (const [gl, program] of linked.splice(0)) {
      if (!gl.isProgram(program) || gl.getProgramParameter(program, gl.LINK_STATUS)) continue;
      // Their logs are reported by the wrapper.
      for (const shader of gl.getAttachedShaders(program) ?? []) if (gl.isShader(shader)) gl.getShaderInfoLog(shader);
      report(`A shader program did not link: ${gl.getProgramInfoLog(program)}`);
    }
    const getError = context && getErrors.get(Object.getPrototypeOf(context));
    for (const code of getError ? peekErrors(context as Gl, getError) : []) {
      report(`WebGL error ${nameOfError(code)} was pending, from now or earlier.`);
    }
  }

  return (canvas, question) => {
    const tally = tallies.get(canvas);
    if (question === 'is-2d') return tally?.context instanceof CanvasRenderingContext2D;
    const signals: Signal[] =
      tally && question === 'tally' ? [{ type: 'tally', clears: tally.clears, draws: tally.draws }] : [];
    if (question === 'errors') lookForErrors(tally?.context);
    else if (tally) Object.assign(tally, { clears: 0, draws: 0 });
    signals.push(...[...errors].map((text): Signal => ({ type: 'error', text })));
    errors.clear();
    return signals;
  };
}

/** It answers until it is told to close, or another tap is installed. */
export function installTap(): void {
  document.dispatchEvent(new CustomEvent(QUESTION, { detail: 'close' }));
  const closing = new AbortController();
  const answer = tapCanvases(closing.signal);
  function onQuestion(event: Event): void {
    const question = (event as CustomEvent<Question>).detail;
    if (question === 'close') closing.abort();
    const detail = JSON.stringify(answer(event.composedPath()[0] as EventTarget, question));
    document.dispatchEvent(new CustomEvent(ANSWER, { detail }));
  }
  document.addEventListener(QUESTION, onQuestion, { capture: true, signal: closing.signal });
}
