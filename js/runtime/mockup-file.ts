// The file in which saved mockups leave one browser, for another or for the command line.
import { PixelblameError } from './failure.ts';
import type { CompareOptions, Perception } from './generated/protocol.ts';

/** The options that are kept with a mockup. What is absent takes the engine's default. */
export type Settings = Partial<Omit<CompareOptions, 'fix' | 'perception'>> & { perception?: Partial<Perception> };

export interface ExportedMockup {
  /** The `pageKey` of the page that it shows. */
  page: string;
  name: string;
  /** The viewport width at which it was last compared. */
  breakpoint?: number;
  settings: Settings;
  /** The `fingerprint`s of the findings that the user has accepted. */
  accepted: string[];
  /** A base64 data URL. */
  picture: string;
}

const FORMAT = 'pixelblame-mockups';
const VERSION = 1;

/** A URL less its fragment, unless that is a route. */
export const pageKey = (url: string): string => url.replace(/#(?![/!]).*$/, '');

export function writeMockupFile(mockups: ExportedMockup[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, mockups }, null, 2);
}

function isMockup(entry: Partial<ExportedMockup> | null): boolean {
  return (
    typeof entry?.page === 'string' &&
    typeof entry.name === 'string' &&
    /^data:[^,]*;base64,/.test(String(entry.picture)) &&
    Array.isArray(entry.accepted) &&
    entry.settings?.constructor === Object &&
    Array.isArray(entry.settings.regions ?? [])
  );
}

export function readMockupFile(text: string): ExportedMockup[] {
  const refusal = (cause: string): Error => new PixelblameError('bad-options', cause);
  const advice = 'Choose a file that "Export saved mockups" wrote.';
  let file: { format?: unknown; version?: unknown; mockups?: unknown } | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw refusal(`This file is not JSON, or is cut short. ${advice}`);
  }
  if (file?.format !== FORMAT) throw refusal(`This file holds no Pixelblame mockups. ${advice}`);
  if (file.version !== VERSION) {
    throw refusal(`This file is in version ${file.version} of the format, not ${VERSION}. Update Pixelblame.`);
  }
  if (!Array.isArray(file.mockups) || !file.mockups.every(isMockup)) {
    throw refusal('A mockup in this file is damaged. Export the mockups again.');
  }
  return file.mockups;
}
