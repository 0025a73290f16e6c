// Reads a WebGL context's errors without taking them from the game.

export type Gl = WebGLRenderingContext | WebGL2RenderingContext;

interface KnownError {
  name: string;
  /** Makes a call that fails with this error and changes nothing. */
  raise(gl: Gl): void;
}

function clearEmptyFramebuffer(gl: Gl): void {
  const isSecond = 'READ_FRAMEBUFFER' in gl;
  const target = isSecond ? gl.DRAW_FRAMEBUFFER : gl.FRAMEBUFFER;
  const [bound, empty] = [gl.getParameter(gl.FRAMEBUFFER_BINDING), gl.createFramebuffer()];
  gl.bindFramebuffer(target, empty);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.bindFramebuffer(target, bound);
  gl.deleteFramebuffer(empty);
}

function askUnlinkedProgram(gl: Gl): void {
  const program = gl.createProgram();
  gl.getUniformLocation(program, 'a');
  gl.deleteProgram(program);
}

/** No call raises it harmlessly, so the game's next `getError` is answered for it. */
function oweOutOfMemory(gl: Gl): void {
  const getError = (): number => {
    Reflect.deleteProperty(gl, 'getError');
    return gl.OUT_OF_MEMORY;
  };
  Object.defineProperty(gl, 'getError', { value: getError, configurable: true, writable: true });
}

const ERRORS = new Map<number, KnownError>([
  [0x500, { name: 'INVALID_ENUM', raise: (gl) => gl.hint(0, 0) }],
  [0x501, { name: 'INVALID_VALUE', raise: (gl) => gl.viewport(0, 0, -1, -1) }],
  [0x502, { name: 'INVALID_OPERATION', raise: askUnlinkedProgram }],
  [0x505, { name: 'OUT_OF_MEMORY', raise: oweOutOfMemory }],
  [0x506, { name: 'INVALID_FRAMEBUFFER_OPERATION', raise: clearEmptyFramebuffer }],
]);

export const nameOfError = (code: number): string | undefined => ERRORS.get(code)?.name;

/**
 * Reading an error clears it, so each is raised again. A wrapper that hands them on would not do: the game may
 * have bound `getError` before there was one, and may ask after it has gone.
 */
export function peekErrors(gl: Gl, getError: () => number): number[] {
  if (gl.isContextLost()) return [];
  const codes: number[] = [];
  for (let code = getError.call(gl); ERRORS.has(code) && !codes.includes(code); code = getError.call(gl)) {
    codes.push(code);
  }
  for (const code of codes) ERRORS.get(code)?.raise(gl);
  return codes;
}
