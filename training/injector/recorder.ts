/**
 * Records each frame's canvas calls so that it can be drawn again with a bug planted.
 * The game's logic never runs twice, so a faulty frame and its clean twin differ only by the bug.
 */
import { copyOf } from './pictures.ts';

export type Gl = WebGLRenderingContext | WebGL2RenderingContext;
export type Context = Gl | CanvasRenderingContext2D;

export interface Call {
  context: Context;
  name: string;
  args: unknown[];
  invoke: (args: unknown[]) => void;
  /** Set on calls that draw: the image, fill or program they draw with. */
  material?: unknown;
}

export interface Frame {
  calls: Call[];
  /** Per canvas, puts back the pixels the frame started from. */
  rewinds: Map<Context, () => void>;
}

/** Runs in place of each call that draws or clears. */
export type Interceptor = (call: Call) => void;

const GL_DRAW = /^draw(Arrays|Elements|RangeElements)/;
const CANVAS_DRAW = /^(drawImage|fill|fillRect|fillText|stroke|strokeRect|strokeText)$/;
const NOT_REPLAYED = /^(get|create|delete|is|check|read|measure|shader|compile|link|attach)/;
/** A target drawn to more often than this is redrawn every frame rather than baked once. */
const BAKED_TARGET_DRAWS = 200;

let recording: Frame | undefined;
const preservedByGame = new WeakSet<object>();
const boundTarget = new WeakMap<Context, object | null>();
const drawsToTarget = new WeakMap<object, number>();

export function isGl(context: Context): context is Gl {
  return !(context instanceof CanvasRenderingContext2D);
}

export function isClear(call: Call): boolean {
  return call.name === 'clear' || call.name === 'clearRect';
}

/** The clear a browser does between frames, which forcing `preserveDrawingBuffer` took away. */
function clearAsBrowser(gl: Gl): void {
  if (preservedByGame.has(gl.canvas)) return;
  const target = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const color: [number, number, number, number] = gl.getParameter(gl.COLOR_CLEAR_VALUE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.clearColor(0, 0, 0, 0);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  gl.clearColor(...color);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
}

function rewindFor(context: Context): () => void {
  if (isGl(context)) {
    clearAsBrowser(context);
    return () => clearAsBrowser(context);
  }
  const { width, height } = context.canvas;
  if (width * height === 0) return () => {};
  const pixels = copyOf(context.canvas).getImageData(0, 0, width, height);
  return () => context.putImageData(pixels, 0, 0);
}

function materialOf({ context, name, args }: Call): unknown {
  if (isGl(context)) {
    if (!GL_DRAW.test(name)) return undefined;
    return context.getParameter(context.TEXTURE_BINDING_2D) ?? context.getParameter(context.CURRENT_PROGRAM);
  }
  if (!CANVAS_DRAW.test(name)) return undefined;
  return name === 'drawImage' ? args[0] : context.fillStyle;
}

function record(frame: Frame, call: Call): void {
  recording = undefined;
  if (!frame.rewinds.has(call.context)) frame.rewinds.set(call.context, rewindFor(call.context));
  // Engines reuse their typed arrays between calls.
  const args = call.args.map((arg) =>
    ArrayBuffer.isView(arg) || Array.isArray(arg) ? (arg as Uint8Array).slice() : arg,
  );
  frame.calls.push({ ...call, args, material: materialOf(call) });
  recording = frame;
}

/** Software WebGL is slow, so draws nobody will look at are dropped while the game plays on. */
function isDisposableDraw(context: Context): boolean {
  const target = boundTarget.get(context);
  if (!target) return true;
  const draws = (drawsToTarget.get(target) ?? 0) + 1;
  drawsToTarget.set(target, draws);
  return draws > BAKED_TARGET_DRAWS;
}

let fastForwarding = true;

function wrap(prototype: object): void {
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    const native = descriptor.set ?? descriptor.value;
    if (typeof native !== 'function' || name === 'constructor' || NOT_REPLAYED.test(name)) continue;
    const fillsPixels = GL_DRAW.test(name) || name === 'clear';
    function wrapper(this: Context, ...args: unknown[]): unknown {
      if (name === 'bindFramebuffer') boundTarget.set(this, args[1] as object | null);
      if (fillsPixels && fastForwarding && isDisposableDraw(this)) return undefined;
      const invoke = (replayed: unknown[]) => native.apply(this, replayed);
      if (recording) record(recording, { context: this, name, args, invoke });
      return native.apply(this, args);
    }
    Object.defineProperty(prototype, name, {
      ...descriptor,
      [descriptor.set ? 'set' : 'value']: wrapper,
    });
  }
}

export function installRecorder(): void {
  for (const type of [WebGLRenderingContext, WebGL2RenderingContext, CanvasRenderingContext2D]) {
    wrap(type.prototype);
  }
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(this: HTMLCanvasElement, type: string, options?: WebGLContextAttributes) {
      if (options?.preserveDrawingBuffer) preservedByGame.add(this);
      const forced = { preserveDrawingBuffer: true, antialias: false };
      return getContext.call(this, type, { ...options, ...forced });
    },
  });
}

export function startFrame(): Frame {
  fastForwarding = false;
  recording = { calls: [], rewinds: new Map() };
  return recording;
}

export function stopRecording(): void {
  recording = undefined;
}

export function fastForward(): void {
  fastForwarding = true;
}

export function rewind(frame: Frame): void {
  for (const restore of frame.rewinds.values()) restore();
}

export function replay(frame: Frame, intercept?: Interceptor): void {
  for (const call of frame.calls) {
    if (intercept && (call.material !== undefined || isClear(call))) intercept(call);
    else call.invoke(call.args);
  }
}
