import { PixelblameError } from '../runtime/failure.ts';
import type { SpecialRegion } from '../runtime/generated/protocol.ts';
import { readJson } from './files.ts';

const VERSION = 1;
const ADVICE = `Write it like {"version": ${VERSION}, "regions": [{"kind": "exclude", "selector": "#ad"}]}.`;

/** Reads `{version, regions}` or a bare list. The engine checks each region. */
export async function readRegions(path: string): Promise<SpecialRegion[]> {
  const refusal = (cause: string) => new PixelblameError('bad-options', `${path} ${cause}. ${ADVICE}`);
  const content = await readJson(path, ADVICE);
  if (Array.isArray(content)) return content;
  const { version = VERSION, regions } = Object(content);
  if (version !== VERSION) throw refusal(`has version ${JSON.stringify(version)}, which this release cannot read`);
  if (!Array.isArray(regions)) throw refusal('has no list of regions');
  return regions;
}
