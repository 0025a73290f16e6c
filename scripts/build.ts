// Builds everything under dist/, or only the steps named as arguments.
import { buildCli } from './cli.ts';
import { buildExtension, buildZips } from './extension.ts';
import { buildProbe } from './probe.ts';
import { buildSimdModule } from './wasm.ts';
import { buildWww } from './www.ts';

const STEPS: Record<string, () => void | Promise<void>> = {
  probe: buildProbe,
  engine: () => buildSimdModule('engine'),
  inference: () => buildSimdModule('inference'),
  cli: buildCli,
  extension: buildExtension,
  zips: buildZips,
  www: buildWww,
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(STEPS)) {
  const step = STEPS[name];
  if (!step) throw new Error(`There is no step "${name}". The steps are ${Object.keys(STEPS).join(', ')}.`);
  console.error(`Building ${name}`);
  await step();
}
