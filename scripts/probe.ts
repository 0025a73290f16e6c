// Builds the probe twice over: as WebAssembly, and translated to JavaScript for pages whose CSP forbids that.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './shell.ts';
import { bindgen, compile, WASM, whenChanged } from './wasm.ts';

// wasm2js rejects SIMD, reference types and multi-value; the standard library uses only these.
const FEATURES = ['bulk-memory', 'sign-ext', 'nontrapping-float-to-int', 'mutable-globals'].map(
  (feature) => `--enable-${feature}`,
);

const binaryen = (tool: string, ...args: string[]): void =>
  run(process.execPath, [join(ROOT, 'node_modules/binaryen/bin', tool), ...FEATURES, ...args]);

function replaceOnce(source: string, pattern: RegExp, replacement: string): string {
  if (!pattern.test(source)) throw new Error(`wasm2js's output has changed: nothing matches ${pattern}`);
  return source.replace(pattern, replacement);
}

export function buildProbe(): void {
  const input = compile('probe', '-C target-cpu=mvp', {
    CARGO_PROFILE_RELEASE_OPT_LEVEL: 's',
    CARGO_PROFILE_RELEASE_LTO: 'true',
    CARGO_PROFILE_RELEASE_STRIP: 'debuginfo',
  });
  whenChanged(input, 'probe', () => {
    const plain = input.replace(/\.wasm$/, '.plain.wasm');
    const [module, translation] = [join(WASM, 'probe_bg.wasm'), join(WASM, 'probe_translated.js')];
    // Without the list of target features, wasm-bindgen adds no externref table.
    const lowering = '--llvm-nontrapping-fptoint-lowering'; // wasm2js cannot translate the 64-bit ones
    binaryen('wasm-opt', '--strip-target-features', '--strip-debug', lowering, input, '-o', plain);
    bindgen('bundler', plain, 'probe');
    binaryen('wasm2js', '-O1', module, '-o', translation);
    // Real wasm memory detaches its old buffer when it grows, and the bindings rely on that to refresh their views.
    const source = readFileSync(translation, 'utf8');
    writeFileSync(translation, replaceOnce(source, /\bbuffer = newBuffer;/, 'buffer.transfer(0); $&'));
  });
}
