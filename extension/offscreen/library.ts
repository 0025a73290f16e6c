// The mockups of the page that a tab shows, with their settings. Every change is saved at once.
import { readMockupFile, type Settings, writeMockupFile } from '../../js/runtime/mockup-file.ts';
import { fromDataUrl, toDataUrl } from '../../js/ui/data-url.ts';
import { type Picture, readPicture } from './pictures.ts';
import type { SharedState } from './shared-state.ts';
import { type SavedMockup, store } from './store.ts';

type Named = Pick<SavedMockup, 'page' | 'name' | 'size'>;

/** A new export of a design takes the old one's place. The same name at another width is another breakpoint. */
const isSameDesign = (a: Named, b: Named): boolean =>
  a.page === b.page && a.name === b.name && a.size.width === b.size.width;

/** Less what holds only for one picture or one width. */
function portable({ method, tolerance, ignoreContent, perception, regions }: Settings): Settings {
  return { method, tolerance, ignoreContent, perception, regions: regions?.filter(({ selector }) => selector) };
}

export class Library {
  readonly #state: SharedState;
  #page?: string;
  #mockups: SavedMockup[] = [];
  current?: SavedMockup;

  constructor(state: SharedState) {
    this.#state = state;
  }

  async open(page: string): Promise<void> {
    if (page === this.#page) return;
    if (this.current) this.#state.set({ settings: portable(this.current.settings) });
    this.#page = page;
    await this.#reload();
  }

  /** Without `settings` it keeps those of the export that it replaces, or else takes over the present ones. */
  async add(name: string, picture: Picture, own: Settings = {}): Promise<void> {
    const added = { ...picture, page: this.#page ?? '', name };
    const old = this.#mockups.find((mockup) => isSameDesign(mockup, added));
    const present = this.#state.now.settings;
    const settings = { ...(old?.settings ?? (this.current ? portable(present) : present)), ...own };
    this.current = { id: crypto.randomUUID(), accepted: [], usedAt: 0, ...old, ...added, settings };
    this.#mockups = [...this.#mockups.filter((mockup) => mockup !== old), this.current];
    await this.update({ usedAt: Date.now() });
  }

  async choose(id: string): Promise<void> {
    this.current = this.#mockups.find((mockup) => mockup.id === id);
    await this.update({ usedAt: Date.now() });
  }

  async update(change: Partial<SavedMockup>): Promise<void> {
    if (!this.current) return this.#state.set({ settings: change.settings ?? this.#state.now.settings });
    Object.assign(this.current, change);
    this.#publish();
    await store.put(this.current).catch((error: Error) => {
      const remark = `The mockup could not be saved (${error.name}), so it lasts only while this page is open. Free some disk space, or remove other mockups.`;
      this.#state.set({ remark });
    });
  }

  async remove(id: string): Promise<void> {
    await store.delete(id);
    await this.#reload();
  }

  /** Every page's mockups, as the text of a file. */
  async export(): Promise<string> {
    const mockups = (await store.all()).map(async ({ page, name, breakpoint, settings, accepted, picture }) => {
      return { page, name, breakpoint, settings, accepted, picture: await toDataUrl(picture) };
    });
    return writeMockupFile(await Promise.all(mockups));
  }

  /** Saves nothing unless the whole file is sound. Resolves to the number of mockups in it. */
  async import(file: Blob): Promise<number> {
    const saved = await store.all();
    const imported: SavedMockup[] = [];
    for (const entry of readMockupFile(await file.text())) {
      const mockup = { ...entry, ...(await readPicture(await fromDataUrl(entry.picture))) };
      const id = saved.find((old) => isSameDesign(old, mockup))?.id ?? crypto.randomUUID();
      imported.push({ ...mockup, id, usedAt: Date.now() });
    }
    await Promise.all(imported.map(store.put));
    await this.#reload();
    return imported.length;
  }

  async #reload(): Promise<void> {
    this.#mockups = await store.ofPage(this.#page ?? '');
    this.current = this.#mockups.toSorted((a, b) => b.usedAt - a.usedAt)[0];
    this.#publish();
  }

  #publish(): void {
    this.#state.set({
      mockups: this.#mockups.map(({ id, name, breakpoint, size, thumbnail }) => ({
        id,
        name,
        breakpoint,
        size,
        thumbnail,
      })),
      mockupId: this.current?.id,
      settings: this.current?.settings ?? this.#state.now.settings,
      accepted: this.current?.accepted ?? [],
    });
  }
}
