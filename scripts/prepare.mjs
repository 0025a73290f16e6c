// npm runs this before it packs the package or installs it from git, and then the package has to be built.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const { npm_command, npm_config_global, npm_config_ignore_scripts, npm_config_local_prefix } = process.env;

// npm also runs it after fetching a checkout's own dependencies, which is no reason to compile for a quarter of an hour.
const fetchingDependencies =
  ['install', 'ci'].includes(npm_command) &&
  npm_config_global !== 'true' &&
  realpathSync(npm_config_local_prefix ?? '..') === realpathSync('.');
// Before version 11, `npm pack` runs it even under --ignore-scripts.
if (!fetchingDependencies && npm_config_ignore_scripts !== 'true') {
  // On standard error, because `npm pack` prints the tarball's name on standard output.
  execSync('node scripts/setup.mjs && node --import tsx scripts/build.ts --small probe engine inference cli', {
    stdio: ['ignore', 2, 2],
  });
}
