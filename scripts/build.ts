// Builds everything under dist/, or only the steps named as arguments.
// An engine that is built by name is quick to build and to profile, unless --small asks for the one that is shipped.
import { parseArgs } from 'node:util';
import { buildCli } from './cli.ts';
import { buildExtension, buildZips } from './extension.ts';
import { buildProbe } from './probe.ts';
import { buildSimdModule, buildSmallEngine } from './wasm.ts';
import { buildWww } from './www.ts';

const { values, positionals: named } = parseArgs({ options: { small: { type: 'boolean' } }, allowPositionals: true });

const STEPS: Record<string, () => void | Promise<void>> = {
  probe: buildProbe,
  engine: values.small || named.length === 0 ? buildSmallEngine : () => buildSimdModule('engine'),
  inference: () => buildSimdModule('inference'),
  cli: buildCli,
  extension: buildExtension,
  zips: buildZips,
  www: buildWww,
};

for (const name of named.length > 0 ? named : Object.keys(STEPS)) {
  const step = STEPS[name];
  if (!step) throw new Error(`There is no step "${name}". The steps are ${Object.keys(STEPS).join(', ')}.`);
  console.error(`Building ${name}`);
  await step();
}
