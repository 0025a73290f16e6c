// Compiles a crate to WebAssembly and generates its bindings.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, DIST, npx, run } from './shell.ts';

export const WASM = join(DIST, 'wasm');
const SIMD = '-C target-feature=+simd128';
/**
 * These are compiled for size: what few pictures need, and what carries data across the boundary. The engine's crate
 * also holds the asynchronous functions that put the analysis in order. Link-time optimisation is left off, because it
 * would optimise every crate as it does that one.
 */
const SMALL_CRATES = [
  'gif',
  'image',
  'image-webp',
  'miniz_oxide',
  'moxcms',
  'pxfm',
  ...['engine', 'formats', 'protocol'].map((own) => `pixelblame-${own}`),
];

const crate = (name: string): string[] => [
  '-q',
  '--release',
  '--target',
  'wasm32-unknown-unknown',
  '-p',
  `pixelblame-${name}`,
];
/** Each crate has its own, because changing flags would rebuild all its dependencies. */
const targetFolder = (name: string): string => join(CACHE, `target-${name}`);

export function compile(
  name: string,
  rustFlags: string,
  env: Record<string, string> = {},
  settings: string[] = [],
): string {
  const config = settings.flatMap((setting) => ['--config', `profile.release.${setting}`]);
  run('cargo', ['build', ...crate(name), ...config], {
    CARGO_TARGET_DIR: targetFolder(name),
    RUSTFLAGS: rustFlags,
    ...env,
  });
  return join(targetFolder(name), 'wasm32-unknown-unknown', 'release', `pixelblame_${name}.wasm`);
}

/** Runs clippy as the crate's compiler, which reuses the built dependencies that `cargo clippy` would check anew. */
export function lintWithBuild(name: string): void {
  run('cargo', ['rustc', ...crate(name), '--', '-D', 'warnings'], {
    CARGO_TARGET_DIR: targetFolder(name),
    RUSTFLAGS: SIMD,
    RUSTC_WORKSPACE_WRAPPER: 'clippy-driver',
  });
}

export function bindgen(target: 'web' | 'bundler', input: string, name: string): void {
  run('cargo', ['run', '-q', '-p', 'pixelblame-bindgen', '--', target, input, name, WASM], {
    CARGO_TARGET_DIR: join(CACHE, 'target-bindgen'),
  });
}

/** Runs `build` unless it has already run on a module with these bytes. */
export function whenChanged(input: string, name: string, build: () => void): void {
  const stamp = join(WASM, `.${name}.sha256`);
  const digest = createHash('sha256').update(readFileSync(input)).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  mkdirSync(WASM, { recursive: true });
  build();
  writeFileSync(stamp, digest);
}

/** Writes `dist/wasm/<name>.js`, `<name>.d.ts` and `<name>_bg.wasm`. */
export function buildSimdModule(name: string): void {
  const input = compile(name, SIMD);
  whenChanged(input, name, () => bindgen('web', input, name));
}

/** The engine as it is shipped: under the 2 MB that a file of the extension may have, and without function names. */
export function buildSmallEngine(): void {
  const small = SMALL_CRATES.map((name) => `package.${name}.opt-level="s"`);
  const input = compile('engine', SIMD, {}, ['codegen-units=1', 'package.pixelblame.opt-level=2', ...small]);
  whenChanged(input, 'engine', () => {
    bindgen('web', input, 'engine');
    const module = join(WASM, 'engine_bg.wasm');
    npx('wasm-opt', '-Os', '--strip-debug', module, '-o', module);
  });
}
