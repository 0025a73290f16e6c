import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** Runs a program to its end, and gives what it printed. A time means nothing unless its status is an `expected` one. */
export async function finish(program: string, args: string[], expected = [0]): Promise<string> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const [output, log, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (!expected.includes(status)) throw new Error(`${args.join(' ')} ended with status ${status}:\n${output}${log}`);
  return output;
}
