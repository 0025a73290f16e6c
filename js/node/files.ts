// The user's files, with failures that say which file and what to do.
import { access, constants, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { PictureSource } from '../api/options.ts';
import { PixelblameError } from '../runtime/failure.ts';
import { checkFileSize } from '../runtime/file-size.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EEXIST: 'a file has that name',
  EACCES: 'permission is denied',
};

export function refuse(verb: string, path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = CAUSES[error.code ?? ''] ?? error.message;
    throw new PixelblameError('bad-options', `Cannot ${verb} ${path}: ${cause}. Check the path.`);
  };
}

export async function readInput(path: string): Promise<Buffer> {
  const { size } = await stat(path).catch(refuse('read', path));
  checkFileSize(path, size);
  return readFile(path).catch(refuse('read', path));
}

/** A picture's bytes, and what to call it: its path, or else `unnamed`. */
export async function readPicture(source: PictureSource, unnamed: string): Promise<{ name: string; bytes: Buffer }> {
  if (typeof source === 'string') return { name: source, bytes: await readInput(source) };
  return { name: unnamed, bytes: Buffer.from(source.buffer, source.byteOffset, source.byteLength) };
}

/** Reads a JSON file. `advice` says what the file should be, and ends every refusal. */
export async function readJson(path: string, advice: string): Promise<unknown> {
  const text = new TextDecoder().decode(await readInput(path));
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the file, which may hold a login.
    throw new PixelblameError('bad-options', `${path} is not JSON. ${advice}`);
  }
}

/** Fails before any work is done if `path` cannot be written, or is one of the `inputs` that are paths. */
export async function checkOutput(path: string, inputs: unknown[]): Promise<void> {
  await access(dirname(resolve(path)), constants.W_OK).catch(refuse('write', path));
  const identify = (file: string) =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => undefined,
    );
  const [existing, ...others] = await Promise.all(
    [path, ...inputs].filter((file) => typeof file === 'string').map(identify),
  );
  if (existing && others.includes(existing)) {
    throw new PixelblameError(
      'bad-options',
      `${path} is also an input, and would be overwritten. Choose another name.`,
    );
  }
}

export const writeOutput = (path: string, content: Uint8Array | string): Promise<void> =>
  writeFile(path, content).catch(refuse('write', path));
