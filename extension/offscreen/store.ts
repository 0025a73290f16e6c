// The saved mockups, in IndexedDB.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { ExportedMockup } from '../../js/runtime/mockup-file.ts';
import type { Picture } from './pictures.ts';

export interface SavedMockup extends Omit<ExportedMockup, 'picture'>, Picture {
  id: string;
  /** When it was last chosen, in milliseconds since 1970. */
  usedAt: number;
}

interface Schema extends DBSchema {
  mockups: { key: string; value: SavedMockup; indexes: { page: string } };
}

/** Raise it with every change to `SavedMockup`, and migrate in `upgrade`. */
const VERSION = 1;

let database: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  database ??= openDB<Schema>('pixelblame', VERSION, {
    upgrade: (db) => void db.createObjectStore('mockups', { keyPath: 'id' }).createIndex('page', 'page'),
  });
  return database;
}

export const store = {
  all: async (): Promise<SavedMockup[]> => (await open()).getAll('mockups'),
  ofPage: async (page: string): Promise<SavedMockup[]> => (await open()).getAllFromIndex('mockups', 'page', page),
  put: async (mockup: SavedMockup): Promise<unknown> => (await open()).put('mockups', mockup),
  delete: async (id: string): Promise<void> => (await open()).delete('mockups', id),
};
