/** Bugs in WebGL textures, shaders, geometry and blending. */
import { drawBug, type Kind, type Mechanism } from './mechanism.ts';
import { checkerTexture, flatTexture, noiseTexture, type Picture } from './pictures.ts';
import { between, chance, faultColor } from './random.ts';
import { type Call, type Gl, isGl } from './recorder.ts';

type Vec4 = [number, number, number, number];
/** Changes GL state for one draw and returns how to undo that. */
type Sabotage = (gl: Gl) => () => void;

// Unset uniforms are zero, which leaves every shader as its author wrote it.
const VERTEX_BUG = `uniform highp vec4 bugThrow;
void main() {
  gameMain();
  highp float lot = fract(sin(dot(gl_Position.xy, vec2(12.99, 78.23)) + bugThrow.w) * 4375.85);
  if (lot < bugThrow.z) gl_Position.xy += bugThrow.xy * gl_Position.w * (0.5 + lot / bugThrow.z);
}`;
const FRAGMENT_BUG = `uniform mediump vec4 bugFill;
uniform mediump vec4 bugGain;
void main() {
  gameMain();
  OUTPUT.rgb += OUTPUT.rgb * bugGain.x + bugGain.y * OUTPUT.a;
  if (bugFill.a > 0.0) OUTPUT = vec4(bugFill.rgb, 1.0);
}`;

function withBugSwitches(source: string, isVertex: boolean): string {
  const output = /\bout\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;/.exec(source)?.[1] ?? 'gl_FragColor';
  if (!isVertex && !source.includes(output)) return source;
  const renamed = source.replace(/void\s+main\s*\(/g, 'void gameMain(');
  return `${renamed}\n${isVertex ? VERTEX_BUG : FRAGMENT_BUG.replaceAll('OUTPUT', output)}`;
}

export function installShaderBugs(): void {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { shaderSource } = prototype;
    prototype.shaderSource = function (this: Gl, shader: WebGLShader, source: string) {
      const isVertex = this.getShaderParameter(shader, this.SHADER_TYPE) === this.VERTEX_SHADER;
      shaderSource.call(this, shader, withBugSwitches(source, isVertex));
    };
  }
}

function setUniform(name: string, value: Vec4): Sabotage {
  return (gl) => {
    const location = gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
    gl.uniform4f(location, ...value);
    return () => gl.uniform4f(location, 0, 0, 0, 0);
  };
}

function swapTexture(picture: Picture): Sabotage {
  return (gl) => {
    const active = gl.getParameter(gl.ACTIVE_TEXTURE);
    gl.activeTexture(gl.TEXTURE0);
    const original = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const standIn = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, standIn);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture.canvas);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return () => {
      gl.bindTexture(gl.TEXTURE_2D, original);
      gl.deleteTexture(standIn);
      gl.activeTexture(active);
    };
  };
}

const turnBlendingOff: Sabotage = (gl) => {
  const wasOn = gl.isEnabled(gl.BLEND);
  gl.disable(gl.BLEND);
  return () => wasOn && gl.enable(gl.BLEND);
};

/** Runs `broken` on the whole draw or, since engines batch, on a stretch of its triangles. */
function onStretch(call: Call, partial: boolean, broken: (args: unknown[]) => void): void {
  const gl = call.context as Gl;
  const [mode, a = 0, b = 0, offset = 0] = call.args as number[];
  const indexed = call.name === 'drawElements';
  if (!partial || mode !== gl.TRIANGLES || !(indexed || call.name === 'drawArrays')) {
    broken(call.args);
    return;
  }
  const count = indexed ? a : b;
  const indexBytes = b === gl.UNSIGNED_INT ? 4 : b === gl.UNSIGNED_SHORT ? 2 : 1;
  const range = (from: number, to: number) =>
    indexed ? [mode, to - from, b, offset + from * indexBytes] : [mode, a + from, to - from];
  // Six vertices are one sprite.
  const start = 6 * Math.floor(between(0, count / 6));
  const end = Math.min(count, start + 6 * Math.ceil((between(0, 0.5) * count) / 6));
  call.invoke(range(0, start));
  broken(range(start, end));
  call.invoke(range(end, count));
}

const isGlDraw = (draw: Call) => isGl(draw.context);

function stateBug(name: string, kind: Kind, choose: () => Sabotage): Mechanism {
  return drawBug(name, kind, isGlDraw, () => {
    const sabotage = choose();
    const partial = chance(0.4);
    return (call) =>
      onStretch(call, partial, (args) => {
        const undo = sabotage(call.context as Gl);
        call.invoke(args);
        undo();
      });
  });
}

export const WEBGL_BUGS: Mechanism[] = [
  stateBug('texture-flat', 'color-block', () => swapTexture(flatTexture())),
  stateBug('texture-checker', 'color-block', () => swapTexture(checkerTexture())),
  stateBug('texture-uninitialised', 'noise', () => swapTexture(noiseTexture())),
  stateBug('blending-off', 'color-block', () => turnBlendingOff),
  stateBug('material-missing', 'color-block', () => {
    const [red, green, blue] = faultColor();
    return setUniform('bugFill', [red / 255, green / 255, blue / 255, 1]);
  }),
  stateBug('vertices-thrown', 'color-block', () =>
    setUniform('bugThrow', [between(-2, 2), between(-2, 2), between(0.02, 0.25), between(0, 6)]),
  ),
  stateBug('light-overflow', 'overexposed', () => setUniform('bugGain', [between(3, 10), between(0.1, 0.5), 0, 0])),
  drawBug('draws-dropped', 'missing-object', isGlDraw, () => {
    const partial = chance(0.7);
    return (call) => onStretch(call, partial, () => {});
  }),
];
