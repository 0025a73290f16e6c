// Recordings, and the looks that are intended in each game, in IndexedDB.
import { type DBSchema, openDB } from 'idb';
import type { Look } from '../../js/runtime/generated/protocol.ts';
import { bytesOf, glitchesOf, type RecordedEvent, type Recording } from '../../js/watch/recording.ts';
import type { StoredSummary } from './state.ts';

interface Header {
  id: string;
  tabId: number;
  bytes: number;
  glitches: number;
  recording: Omit<Recording, 'events'>;
}

/** Events are stored one by one, so that a new one does not rewrite the clips of all the others. */
interface Schema extends DBSchema {
  recordings: { key: string; value: Header };
  events: { key: [string, number]; value: RecordedEvent };
  intended: { key: string; value: Look[] };
}

const VERSION = 1;
/** Past this, the oldest recordings are deleted. */
const MOST_STORED_BYTES = 200 * 2 ** 20;

const database = openDB<Schema>('watch', VERSION, {
  upgrade(created) {
    created.createObjectStore('recordings', { keyPath: 'id' });
    created.createObjectStore('events');
    created.createObjectStore('intended');
  },
});

const eventsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);

/** A game is its address without the query, which may differ from visit to visit. */
export const gameKey = (url: string): string => url.replace(/[?#].*/s, '');

async function latestFirst(): Promise<Header[]> {
  const headers = await (await database).getAll('recordings');
  return headers.sort((a, b) => b.recording.startedAt.localeCompare(a.recording.startedAt));
}

async function remove(id: string): Promise<void> {
  const change = (await database).transaction(['recordings', 'events'], 'readwrite');
  await Promise.all([change.objectStore('recordings').delete(id), change.objectStore('events').delete(eventsOf(id))]);
}

export const store = {
  remove,

  /** Writes what `recording` has that `saved` had not. A recording without events is not kept. */
  async save(id: string, tabId: number, { events, ...recording }: Recording, saved: RecordedEvent[]): Promise<void> {
    if (events.length === 0) return remove(id);
    const bytes = events.reduce((sum, event) => sum + bytesOf(event), 0);
    const change = (await database).transaction(['recordings', 'events'], 'readwrite');
    const stored = change.objectStore('events');
    const glitches = glitchesOf({ events }).length;
    await Promise.all([
      change.objectStore('recordings').put({ id, tabId, bytes, glitches, recording }),
      ...saved.filter((old) => events.every((event) => event.id !== old.id)).map((old) => stored.delete([id, old.id])),
      ...events.filter((event) => !saved.includes(event)).map((event) => stored.put(event, [id, event.id])),
    ]);
    let total = bytes;
    for (const other of (await latestFirst()).filter((header) => header.id !== id)) {
      total += other.bytes;
      if (total > MOST_STORED_BYTES) await remove(other.id);
    }
  },

  async load(id: string): Promise<Recording | undefined> {
    const header = await (await database).get('recordings', id);
    const events = await (await database).getAll('events', eventsOf(id));
    const ended = events.map((event) => ({ ...event, ongoing: false })).sort((a, b) => a.start - b.start);
    return header && { ...header.recording, events: ended };
  },

  async list(): Promise<(StoredSummary & { tabId: number })[]> {
    return (await latestFirst()).map(({ id, tabId, glitches, recording: { url, startedAt } }) => {
      return { id, tabId, url, startedAt, events: glitches };
    });
  },

  intended: async (url: string): Promise<Look[]> => (await (await database).get('intended', gameKey(url))) ?? [],
  setIntended: async (url: string, looks: Look[]) => void (await (await database).put('intended', looks, gameKey(url))),
};
