// Starts the probe in a page: as WebAssembly, or as its translation where the page's CSP forbids that.
import type { Probe as RustProbe } from '../../dist/wasm/probe.js';
// @ts-expect-error The generated half of the bindings has no declarations.
import * as bindings from '../../dist/wasm/probe_bg.js';
import * as binary from '../../dist/wasm/probe_bg.wasm';
import { shadowRootOf } from '../page/tree.ts';
import type { ProbeRequest } from './generated/protocol.ts';

export interface Probe {
  ask(request: ProbeRequest): unknown;
  element(node: number): Element | undefined;
  /** Takes off every patch. */
  dispose(): void;
}

let started: Promise<void> | undefined;

async function instantiate(): Promise<unknown> {
  // The bundler inlines the module as bytes, while its declarations describe an instance.
  const bytes = (binary as unknown as { default: Uint8Array<ArrayBuffer> }).default;
  try {
    return (await WebAssembly.instantiate(bytes, { './probe_bg.js': bindings })).instance.exports;
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    // @ts-expect-error wasm2js writes no declarations.
    return import('../../dist/wasm/probe_translated.js');
  }
}

export async function createProbe(): Promise<Probe> {
  started ??= instantiate().then(bindings.__wbg_set_wasm);
  await started;
  const probe: RustProbe = new bindings.Probe(shadowRootOf);
  return {
    ask: (request) => probe.ask(request),
    element: (node) => probe.element(node),
    dispose: () => probe.ask({ 'set-patches': { patches: [] } }),
  };
}
