// Lints, type-checks and runs every test against what is built in dist/.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBrowser } from './browser.ts';
import { CACHE, npx, ROOT, run } from './shell.ts';
import { lintWithBuild } from './wasm.ts';

const NATIVE = { CARGO_TARGET_DIR: join(CACHE, 'target-native') };
/** A build for the host would compile tract a second time. */
const FOR_HOST = ['--workspace', '--exclude', 'pixelblame-inference'];
const GENERATED = join(ROOT, 'js/runtime/generated/protocol.ts');
const PYTHON_TOOLS = ['mypy==2.5.0', 'ruff==0.17.8'];

function checkRust(): void {
  run('rustup', ['component', 'add', 'rustfmt', 'clippy']);
  run('cargo', ['fmt', '--all', '--check']);
  run('cargo', ['clippy', '-q', ...FOR_HOST, '--all-targets', '--', '-D', 'warnings'], NATIVE);
  lintWithBuild('inference');
  const declarations = readFileSync(GENERATED, 'utf8');
  run('cargo', ['test', '-q', '-p', 'pixelblame', '-p', 'pixelblame-protocol', '-p', 'pixelblame-probe'], NATIVE);
  if (readFileSync(GENERATED, 'utf8') !== declarations) {
    throw new Error('The TypeScript boundary types were out of date and have been rewritten. Commit them.');
  }
}

function checkPython(): void {
  const environment = join(CACHE, 'lint-environment');
  const tool = (name: string): string => join(environment, 'bin', name);
  if (!existsSync(tool('pip'))) run('python3', ['-m', 'venv', environment]);
  run(tool('pip'), ['install', '-q', ...PYTHON_TOOLS]);
  run(tool('ruff'), ['check', '-q', '--no-cache', '.']);
  run(tool('ruff'), ['format', '-q', '--no-cache', '--check', '.']);
  const config = ['--config-file', 'training/pyproject.toml', '--cache-dir', join(CACHE, 'mypy')];
  run(tool('mypy'), [...config, 'training/glitchnet']);
}

async function testInBrowsers(): Promise<void> {
  await ensureBrowser();
  const files = readdirSync(join(ROOT, 'tests'), { recursive: true, encoding: 'utf8' });
  const tests = files.filter((file) => file.endsWith('.test.ts')).map((file) => join('tests', file));
  npx('tsx', '--test', '--test-concurrency=1', ...tests.sort());
}

npx('biome', 'ci', '--error-on-warnings');
npx('tsc');
checkPython();
checkRust();
await testInBrowsers();
