// Installs what the build needs. Plain JavaScript, because it runs before any package is there.
import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const run = (command, ...args) => execFileSync(command, args, { stdio: ['ignore', 2, 2] });

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  // The last two undo settings that an outer npm may have passed down.
  run('npm', 'install', '--ignore-scripts', '--include=dev', '--global=false', '--dry-run=false');
}

try {
  execFileSync('rustup', ['target', 'add', 'wasm32-unknown-unknown'], { stdio: 'pipe' });
} catch (error) {
  console.error(`Building needs Rust, installed with rustup (https://rustup.rs).\n${error.message}`);
  process.exit(2);
}
