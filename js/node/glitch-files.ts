// Which files `pixelblame glitch` checks, and where their heat maps go.
import { readdir, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';

export const HEAT_MAP_SUFFIX = '.heat.png';
/** Formats that cannot be decoded are listed too, so that they are named rather than passed over. */
const PICTURE = /\.(png|jpe?g|webp|gif|avif|bmp|tiff?|tga|heic)$/i;
const naturally = new Intl.Collator('en', { numeric: true }).compare;

export interface Unchecked {
  file: string;
  reason: string;
}

async function picturesUnder(folder: string, unchecked: Unchecked[]): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: Error) => {
    unchecked.push({ file: folder, reason: `Cannot list ${folder}: ${error.message}.` });
    return [];
  });
  const pictures: string[][] = [];
  for (const entry of entries.sort((a, b) => naturally(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name.endsWith(HEAT_MAP_SUFFIX)) continue;
    if (entry.isDirectory()) pictures.push(await picturesUnder(path, unchecked));
    else if (PICTURE.test(entry.name)) pictures.push([path]);
  }
  return pictures.flat();
}

/** Files as given, and folders searched to any depth, less hidden entries and earlier heat maps. */
export async function listFrames(paths: string[]): Promise<{ files: string[]; unchecked: Unchecked[] }> {
  const files = new Set<string>();
  const unchecked: Unchecked[] = [];
  for (const path of paths) {
    // A path that is not there is left to fail when it is read.
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    const found = isFolder ? await picturesUnder(path, unchecked) : [path];
    if (found.length === 0) unchecked.push({ file: path, reason: `${path} holds no PNG, JPEG, WebP or GIF.` });
    for (const file of found) files.add(file);
  }
  return { files: [...files], unchecked };
}

/** Keeps each file's path below the folder that they all share, so that no two heat maps have one name. */
export function heatMapNamer(files: string[], folder: string): (file: string) => string {
  let shared = dirname(resolve(files[0] ?? '.'));
  for (const file of files) {
    while (relative(shared, file).startsWith(`..${sep}`)) shared = dirname(shared);
  }
  return (file) => join(folder, relative(shared, file) + HEAT_MAP_SUFFIX);
}
