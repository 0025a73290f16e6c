#!/usr/bin/env node
// The command table. Each command is loaded when it is run, so none pays for another's imports.
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { toFailure } from '../runtime/failure.ts';
import { numberFrom, parseOffset, parseViewport } from './arguments.ts';
import { complain, EXIT } from './terminal.ts';

const program = new Command('pixelblame')
  .description('Names the element that differs from a mockup, and finds rendering glitches in canvas games.')
  .version(version)
  .addHelpText('after', '\nExit status: 0 nothing found, 1 something found, 2 could not run.')
  .showHelpAfterError('Add --help for usage.')
  .exitOverride();

/** A command that opens a page. */
const browserCommand = (name: string): Command =>
  program
    .command(name)
    .optionsGroup('The browser:')
    .option('--connect <endpoint>', "use a running Chromium: its debugging address, or a Playwright server's")
    .option('--storage-state <file.json>', 'start logged in, with the cookies and storage that Playwright saved')
    .optionsGroup('Options:');

browserCommand('compare')
  .description('compare a whole page with its mockup, and name the elements at fault')
  .argument('<page>', 'a URL or an HTML file')
  .argument('<mockup>', "a PNG, JPEG, WebP or GIF, or the extension's export of saved mockups")
  .option('--viewport <WxH>', "the window in CSS pixels (default: the mockup's width, 800 tall)", parseViewport)
  .option('--fix', 'try CSS fixes in the page, and say which were verified')
  .option('--selector <css>', 'compare only this element')
  .option('--scale <n>', 'mockup pixels per CSS pixel (default: worked out)', numberFrom(0.25, 8))
  .option('--offset <x,y>', "where the mockup's corner lies on the page (default: worked out)", parseOffset)
  .option('--tolerance <px>', 'accept differences in position and size up to this', numberFrom(0, 1000))
  .option('--ignore-content', 'accept different words and photos; size and colour stay checked')
  .option('--regions <file.json>', 'areas to exclude, or to check as dynamic text')
  .option('--wait-for <css>', 'wait until this element is visible')
  .option('--timeout <seconds>', 'how long the page may take to load or answer', numberFrom(0.1, 3600), 60)
  .option('--picture <out.png>', 'save the page with the findings outlined and numbered')
  .option('--report <out.html>', 'save the report as one HTML file')
  .option('--json', 'print the report as one JSON object')
  .addOption(new Option('--method <name>', 'how to compare').choices(['default', 'websee']))
  .optionsGroup('With --method websee:')
  .option(
    '--threshold-pixels <n>',
    'Δ: different pixels that still match (default: 0)',
    numberFrom(0, 2 ** 32 - 1, 'whole'),
  )
  .option('--field-of-view <degrees>', "F: the view that the page's width fills (default: 45)", numberFrom(0.1, 89.9))
  .option('--luminance <cd/m²>', "L: the display's white (default: 100)", numberFrom(0.1, 10_000))
  .option('--color-factor <n>', 'C: sensitivity to colour (default: 1)', numberFrom(0, 1))
  .action(async (page, mockup, flags) => {
    process.exitCode = await (await import('./compare.ts')).compare(page, mockup, flags);
  });

program
  .command('diff')
  .description('find where two pictures differ, without a browser')
  .argument('<first>', 'a PNG, JPEG, WebP or GIF')
  .argument('<second>', 'another')
  .option('--threshold <levels>', 'how far a channel may differ, of 255 (default: 2)', numberFrom(0, 254, 'whole'))
  .option('--picture <out.png>', 'save the first picture, faded, with the differences in red')
  .option('--json', 'print the result as one JSON object')
  .action(async (first, second, flags) => {
    process.exitCode = await (await import('./diff.ts')).diff(first, second, flags);
  });

program
  .command('glitch')
  .description('check screenshots of a game for rendering glitches, without a browser')
  .argument('<paths...>', 'PNG, JPEG, WebP or GIF files, or folders of them')
  .option('--model <file.onnx>', 'use this model instead of the shipped one')
  .option('--heat-maps <folder>', 'save each frame under its heat map')
  .option('--json', 'print the results as one JSON object')
  .action(async (paths, flags) => {
    process.exitCode = await (await import('./glitch.ts')).glitch(paths, flags);
  });

browserCommand('watch')
  .description('watch a running game in a headless browser, and report its glitches')
  .argument('<page>', 'a URL or an HTML file')
  .option('--seconds <n>', 'how long to watch', numberFrom(1, 86_400), 30)
  .option('--random-input', 'press keys and click at random meanwhile')
  .option('--seed <n>', 'the same, and repeatably (default: 1)', numberFrom(1, 2 ** 31 - 2, 'whole'))
  .option('--selector <css>', 'the canvas to watch (default: the largest, in any frame)')
  .option('--viewport <WxH>', 'the window in CSS pixels (default: 960x540)', parseViewport)
  .option('--wait-for <css>', 'wait until this element is visible')
  .option('--timeout <seconds>', 'how long the page may take to load or show a canvas', numberFrom(0.1, 3600), 60)
  .option('--model <file.onnx>', 'use this model instead of the shipped one')
  .option('--intended <recording.json>', 'accept what an exported recording has marked as intended')
  .option('--report <out.html>', 'save the recording, with its clips, as one HTML file')
  .option('--recording <out.json>', 'save the recording, with its clips, as JSON')
  .option('--json', 'print the events as one JSON object')
  .action(async (page, flags) => {
    process.exitCode = await (await import('./watch.ts')).watch(page, flags);
  });

// A reader such as `head` may leave early, and the exit status should still give the verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// A trap in the engine is thrown outside any promise, and Node's own status for that, 1, would mean "found".
process.on('uncaughtException', (error) => {
  complain(`The run stopped unexpectedly (${error.message}). If the pictures are very large, try smaller ones.`);
  process.exit(EXIT.failed);
});

try {
  await program.parseAsync();
} catch (thrown) {
  // Commander has already printed its own errors, and throws for --help and --version too.
  if (!(thrown instanceof CommanderError)) complain(toFailure(thrown).message);
  process.exitCode = thrown instanceof CommanderError && thrown.exitCode === 0 ? 0 : EXIT.failed;
}
