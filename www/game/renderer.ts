// Draws the world in four passes: sky, scene, post-processing and score. Every bug is a line here.
import type { Bug } from './bugs.ts';
import { createMesh, createProgram, createTarget, upload } from './graphics.ts';
import { MESHES } from './meshes.ts';
import { paintScore } from './score.ts';
import { SCENE, SCREEN } from './shaders.ts';
import { pooledMemory, TEXTURES, type TextureName } from './textures.ts';
import type { World } from './world.ts';

const WHOLE = [0, 0, 1, 1];
/** Pictures from a 2D canvas have their first row at the top. */
const WHOLE_FLIPPED = [0, 1, 1, -1];
const NO_EFFECTS = [1, 0];
const STONEWORK: TextureName[] = ['stone', 'cobbles'];

function mapValues<Key extends string, From, To>(record: Record<Key, From>, change: (value: From) => To) {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value)]);
  return Object.fromEntries(entries) as Record<Key, To>;
}

export function createRenderer(gl: WebGL2RenderingContext, bugs: ReadonlySet<Bug>): (world: World) => void {
  const { width, height } = gl.canvas;
  const [setScene, setScreen] = [createProgram(gl, SCENE), createProgram(gl, SCREEN)];
  const meshes = mapValues(MESHES, (vertices) => createMesh(gl, vertices));
  const textures = mapValues(TEXTURES, (picture) => upload(gl, picture));
  const unfilledSky = upload(gl, pooledMemory());
  const score = gl.createTexture();
  const target = createTarget(gl);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);

  function cover(texture: WebGLTexture, window: number[], effects = NO_EFFECTS): void {
    setScreen({ window, effects });
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  function drawScene(world: World): void {
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.frontFace(bugs.has('wrong-culling') ? gl.CW : gl.CCW);
    setScene({ camera: [world.across * 0.6, 4, 6.5] });
    for (const { mesh, texture, at, size = 1, yaw = 0, roll = 0 } of world.things()) {
      const loaded = !(bugs.has('missing-texture') && STONEWORK.includes(texture));
      if (mesh === 'shadow') gl.enable(gl.BLEND);
      gl.depthMask(mesh !== 'shadow');
      gl.bindTexture(gl.TEXTURE_2D, textures[loaded ? texture : 'fallback']);
      setScene({ offset: at, pose: [size, yaw, roll] });
      meshes[mesh]();
    }
    gl.depthMask(true);
    for (const state of [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND]) gl.disable(state);
  }

  function drawScore(world: World): void {
    const picture = paintScore(world, bugs.has('stale-text-layout') ? 4 : 1);
    gl.viewport(0, height - picture.height, picture.width, picture.height);
    gl.enable(gl.BLEND);
    cover(upload(gl, picture, score), WHOLE_FLIPPED);
    gl.disable(gl.BLEND);
  }

  return (world) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    // The sky covers every pixel, so it is what clears the colour.
    if (!bugs.has('skipped-clear')) {
      const sky = bugs.has('uninitialised-buffer') ? unfilledSky : textures.sky;
      cover(sky, [0.05 + world.across * 0.004, 1, 0.9, -0.99]);
    }
    drawScene(world);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    // The browser clears the canvas only once it has shown it, and two switches can be flipped before that.
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (bugs.has('wrong-viewport')) gl.viewport(0, 0, width * 0.7, height * 0.7);
    cover(target.texture, WHOLE, [bugs.has('wrong-exposure') ? 3.2 : 1, Number(bugs.has('post-effect'))]);
    drawScore(world);
  };
}
