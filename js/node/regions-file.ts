import { PixelblameError } from '../runtime/failure.ts';
import type { SpecialRegion } from '../runtime/generated/protocol.ts';
import { readInput } from './files.ts';

const VERSION = 1;
const EXAMPLE = `{"version": ${VERSION}, "regions": [{"kind": "exclude", "selector": "#ad"}]}`;

/** Reads `{version, regions}` or a bare list. The engine checks each region. */
export async function readRegions(path: string): Promise<SpecialRegion[]> {
  const refusal = (cause: string) => new PixelblameError('bad-options', `${path} ${cause}. Write it like ${EXAMPLE}.`);
  const text = new TextDecoder().decode(await readInput(path));
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw refusal(`is not JSON (${(error as Error).message})`);
  }
  if (Array.isArray(content)) return content;
  const { version = VERSION, regions } = Object(content);
  if (version !== VERSION) throw refusal(`has version ${JSON.stringify(version)}, which this release cannot read`);
  if (!Array.isArray(regions)) throw refusal('has no list of regions');
  return regions;
}
