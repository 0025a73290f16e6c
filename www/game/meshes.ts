// Triangle lists with a position, a normal and texture coordinates for each vertex.

export type Vector = [number, number, number];
type Corner = [position: Vector, u: number, v: number];

export const FLOATS_PER_VERTEX = 8;

/** Flat shaded. */
function triangle(a: Corner, b: Corner, c: Corner): number[] {
  const edge = ([[x, y, z]]: Corner): Vector => [x - a[0][0], y - a[0][1], z - a[0][2]];
  const [[px, py, pz], [qx, qy, qz]] = [edge(b), edge(c)];
  const normal = [py * qz - pz * qy, pz * qx - px * qz, px * qy - py * qx];
  if (Math.hypot(...normal) === 0) return [];
  return [a, b, c].flatMap(([position, u, v]) => [...position, ...normal, u, v]);
}

/** Spins an outline of radii and heights about the y axis; going up, its outside faces out. */
function lathe(sides: number, outline: [radius: number, y: number][]): number[] {
  const vertices: number[] = [];
  const corner = (side: number, [radius, y]: [number, number], v: number): Corner => {
    const angle = ((side + 0.5) / sides) * 2 * Math.PI;
    return [[radius * Math.sin(angle), y, radius * Math.cos(angle)], (2 * side) / sides, v];
  };
  let along = 0;
  outline.reduce((low, high) => {
    const next = along + Math.hypot(high[0] - low[0], high[1] - low[1]) / 2.5;
    for (let side = 0; side < sides; side++) {
      const [a, b] = [corner(side, low, along), corner(side + 1, low, along)];
      const [c, d] = [corner(side + 1, high, next), corner(side, high, next)];
      vertices.push(...triangle(a, b, c), ...triangle(a, c, d));
    }
    along = next;
    return high;
  });
  return vertices;
}

/** Level, centred on the origin, with its texture repeated `across` by `along` times. */
function floor(width: number, length: number, across: number, along: number): number[] {
  const corner = (u: number, v: number): Corner => [[(u - 0.5) * width, 0, (0.5 - v) * length], u * across, v * along];
  return [...triangle(corner(0, 0), corner(1, 0), corner(1, 1)), ...triangle(corner(0, 0), corner(1, 1), corner(0, 1))];
}

function glider(): number[] {
  const nose: Corner = [[0, 0.45, -1.7], 0.5, 0];
  const [left, right]: [Corner, Corner] = [
    [[-1.5, -0.1, 0.8], 0, 1],
    [[1.5, -0.1, 0.8], 1, 1],
  ];
  const spine: Corner = [[0, 0.2, 0.4], 0.5, 0.8];
  const keel: Corner = [[0, -0.2, 0.4], 0.5, 1];
  return [
    triangle(nose, left, spine),
    triangle(nose, spine, right),
    triangle(left, keel, spine),
    triangle(keel, right, spine),
  ].flat();
}

const pairs = (...numbers: number[]) =>
  Array.from({ length: numbers.length / 2 }, (_, at) => numbers.slice(2 * at, 2 * at + 2) as [number, number]);

export const MESHES = {
  meadow: floor(240, 240, 30, 30),
  road: floor(7, 240, 1, 30),
  shadow: floor(2, 2, 1, 1),
  glider: glider(),
  trunk: lathe(6, pairs(0.3, 0, 0.22, 1.4)),
  crown: lathe(8, pairs(0, 1.2, 1.9, 1.1, 0.8, 2.9, 1.45, 2.8, 0.5, 4.4, 0.95, 4.3, 0, 6.2)),
  tower: lathe(8, pairs(2.1, 0, 2.1, 0.7, 1.7, 1, 1.5, 6, 1.9, 6.5, 1.9, 7.2)),
  roof: lathe(8, pairs(0, 7.2, 2.4, 7.1, 0.9, 8.8, 0, 10.8)),
  rock: lathe(5, pairs(1.1, 0, 1.25, 0.5, 0.7, 1.1, 0, 1.25)),
  gem: lathe(6, pairs(0, -0.65, 0.5, 0.1, 0.32, 0.42, 0, 0.42)),
  balloon: lathe(10, pairs(0, -2.9, 0.4, -2.9, 0.4, -2.3, 1.5, -1, 2, 0.3, 1.7, 1.4, 0.9, 2.1, 0, 2.3)),
};

export type MeshName = keyof typeof MESHES;
