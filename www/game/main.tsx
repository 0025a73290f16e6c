import { render } from 'preact';
import { BUGS, type Bug } from './bugs.ts';
import { createRenderer } from './renderer.ts';
import { World } from './world.ts';
import './game.css';

/** After a stall the game moves on by no more than this, in seconds. */
const LONGEST_STEP = 0.1;
const KEYS: Record<string, number> = { ArrowLeft: -1, a: -1, ArrowRight: 1, d: 1 };

/** Switches named in the address start on, as in `?missing-texture&pause`. */
const startsOn = (name: string): boolean => new URLSearchParams(location.search).has(name);

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const controls = document.querySelector('form') as HTMLFormElement;
const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });

if (gl) play(gl);
else controls.textContent = 'This game needs WebGL 2, which this browser has turned off.';

function play(gl: WebGL2RenderingContext): void {
  const world = new World();
  const bugs = new Set((Object.keys(BUGS) as Bug[]).filter(startsOn));
  const draw = createRenderer(gl, bugs);
  let paused = startsOn('pause');
  let before = 0;
  draw(world);

  requestAnimationFrame(function frame(now) {
    if (!paused) {
      world.advance(Math.min((now - before) / 1000, LONGEST_STEP));
      draw(world);
    }
    before = now;
    requestAnimationFrame(frame);
  });

  function setBug(bug: Bug, on: boolean): void {
    if (on) bugs.add(bug);
    else bugs.delete(bug);
    draw(world);
  }

  // For a page that frames the game and wants a picture of it.
  canvas.addEventListener('redraw', () => draw(world));
  addEventListener('keydown', ({ key }) => {
    world.steering = KEYS[key] ?? world.steering;
  });
  addEventListener('keyup', ({ key }) => {
    if (key in KEYS) world.steering = 0;
  });
  canvas.addEventListener('pointermove', ({ offsetX }) => {
    world.steering = (2 * offsetX) / canvas.clientWidth - 1;
  });
  canvas.addEventListener('pointerleave', () => {
    world.steering = undefined;
  });

  const setPaused = (on: boolean) => {
    paused = on;
  };
  render(
    <>
      {Object.entries(BUGS).map(([bug, [title, detail]]) => (
        <Switch key={bug} name={bug} title={title} detail={detail} onChange={(on) => setBug(bug as Bug, on)} />
      ))}
      <Switch name="pause" title="Pause" detail="Not a bug: the game stops drawing." onChange={setPaused} />
    </>,
    controls,
  );
}

function Switch(props: { name: string; title: string; detail: string; onChange(on: boolean): void }) {
  return (
    <label>
      <input
        type="checkbox"
        name={props.name}
        defaultChecked={startsOn(props.name)}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <strong>{props.title}</strong>
      <span>{props.detail}</span>
    </label>
  );
}
