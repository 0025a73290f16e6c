// The game's rules: a glider follows a road that repeats, and gathers gems.

import { seeded } from '../../js/watch/random.ts';
import type { MeshName, Vector } from './meshes.ts';
import type { TextureName } from './textures.ts';

export interface Thing {
  mesh: MeshName;
  texture: TextureName;
  /** The glider flies towards negative z. */
  at: Vector;
  size?: number;
  yaw?: number;
  roll?: number;
}

const LAP = 128;
const SPEED = 15;
const GEM_SPACING = 8;
/** The floor textures repeat at this distance, so the floor can jump back by it unseen. */
const FLOOR_PERIOD = 8;
const REACH = 3;

function scenery(): Thing[] {
  const random = seeded(77);
  const things: Thing[] = [];
  for (let step = 0; step < 64; step++) {
    const side = step % 2 ? 1 : -1;
    const beside = (near: number, spread: number, y = 0): Vector => [side * (near + random() * spread), y, -2 * step];
    const place = (at: Vector, size: number, ...parts: [MeshName, TextureName][]) => {
      const yaw = random() * 6;
      things.push(...parts.map(([mesh, texture]) => ({ mesh, texture, at, size, yaw })));
    };
    if (step % 7 === 0) place(beside(7, 2), 1, ['tower', 'stone'], ['roof', 'tiles']);
    else place(beside(7, 22), 0.9 + random() * 0.7, ['trunk', 'bark'], ['crown', 'needles']);
    if (step % 5 === 2) place(beside(4.6, 3), 0.5 + random() * 0.6, ['rock', 'stone']);
    if (step % 13 === 4) place(beside(2, 14, 13 + random() * 5), 1, ['balloon', 'silk']);
  }
  return things;
}

const gemAcross = (gem: number) => 2.4 * Math.sin(gem * 0.7);

export class World {
  distance = 0;
  gems = 0;
  across = 0;
  /** Where the player steers to, from -1 to 1. Until they do, the glider flies itself. */
  steering: number | undefined;
  #roll = 0;
  #nextGem = 1;
  readonly #scenery = scenery();

  advance(seconds: number): void {
    this.distance += SPEED * seconds;
    const target = this.steering === undefined ? gemAcross(this.#nextGem) : this.steering * REACH;
    const ease = 1 - Math.exp(-4 * seconds);
    this.#roll += ((this.across - target) * 0.45 - this.#roll) * ease;
    this.across += (target - this.across) * ease;
    if (this.distance < this.#nextGem * GEM_SPACING) return;
    if (Math.abs(gemAcross(this.#nextGem) - this.across) < 1.2) this.gems++;
    this.#nextGem++;
  }

  /** Placed relative to the glider, in drawing order. */
  things(): Thing[] {
    const { distance, across } = this;
    const floor = (y: number): Vector => [0, y, (distance % FLOOR_PERIOD) - 100];
    const passing = this.#scenery.map((thing): Thing => {
      const [x, y, z] = thing.at;
      return { ...thing, at: [x, y, ((z + distance + LAP) % LAP) - LAP + 10] };
    });
    const gems = Array.from({ length: 9 }, (_, ahead): Thing => {
      const gem = this.#nextGem + ahead;
      const at: Vector = [gemAcross(gem), 1.8, distance - gem * GEM_SPACING];
      return { mesh: 'gem', texture: 'gold', at, yaw: distance / 6 + gem };
    });
    const bob = 0.1 * Math.sin(distance / 5);
    const glider: Thing = { mesh: 'glider', texture: 'wing', at: [across, 1.8 + bob, 0], size: 0.85, roll: this.#roll };
    const bodies = [glider, ...gems, ...passing];
    return [
      ...bodies,
      { mesh: 'road', texture: 'cobbles', at: floor(0.05) },
      { mesh: 'meadow', texture: 'grass', at: floor(0) },
      ...bodies.flatMap(shadow),
    ];
  }
}

const SHADOW_RADIUS: Partial<Record<MeshName, number>> = { crown: 2.3, tower: 3.4, rock: 1.7, gem: 0.5, glider: 1.3 };

function shadow({ mesh, at: [x, , z], size = 1 }: Thing): Thing[] {
  const radius = SHADOW_RADIUS[mesh];
  return radius ? [{ mesh: 'shadow', texture: 'shade', at: [x, 0.1, z], size: radius * size }] : [];
}
