// Thin wrappers that put shaders, meshes and pictures on the GPU.
import { FLOATS_PER_VERTEX } from './meshes.ts';
import type { Shaders } from './shaders.ts';

type Gl = WebGL2RenderingContext;
type Uniforms = Record<string, number[]>;

/** Returns a function that selects the program and sets some of its uniforms. */
export function createProgram(gl: Gl, { vertex, fragment }: Shaders): (uniforms: Uniforms) => void {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  const locations: Record<string, WebGLUniformLocation | null> = {};
  return (uniforms) => {
    gl.useProgram(program);
    for (const [name, values] of Object.entries(uniforms)) {
      locations[name] ??= gl.getUniformLocation(program, name);
      gl[`uniform${values.length as 2 | 3 | 4}fv`](locations[name], values);
    }
  };
}

/** Returns a function that draws the mesh. */
export function createMesh(gl: Gl, vertices: number[]): () => void {
  const layout = gl.createVertexArray();
  gl.bindVertexArray(layout);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
  for (const [location, size] of [3, 3, 2].entries()) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, FLOATS_PER_VERTEX * 4, location * 12);
  }
  return () => {
    gl.bindVertexArray(layout);
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / FLOATS_PER_VERTEX);
  };
}

export function upload(gl: Gl, picture: TexImageSource, texture = gl.createTexture()): WebGLTexture {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/** Somewhere to draw the scene before post-processing, as large as the canvas. */
export function createTarget(gl: Gl): { framebuffer: WebGLFramebuffer; texture: WebGLTexture } {
  const { width, height } = gl.canvas;
  const [framebuffer, texture, depth] = [gl.createFramebuffer(), gl.createTexture(), gl.createRenderbuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGB8, width, height);
  gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
  return { framebuffer, texture };
}
