import { readFileSync } from 'node:fs';
import * as engine from '../../dist/wasm/engine.js';

type Engine = typeof engine;

let loaded: Promise<Engine> | undefined;

async function load(): Promise<Engine> {
  const module = await WebAssembly.compile(readFileSync(new URL('wasm/engine_bg.wasm', import.meta.url)));
  engine.initSync({ module });
  return engine;
}

/** Compiles on other threads, so start it before other slow work. The path holds for bundles in dist/. */
export function loadEngine(): Promise<Engine> {
  loaded ??= load();
  return loaded;
}
