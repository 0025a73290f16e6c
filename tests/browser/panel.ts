// Works the side panel or a DevTools view as a user does: by its buttons, fields and files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElementHandle, Frame, Page } from 'puppeteer-core';
import type { Report } from '../../js/runtime/generated/protocol.ts';
import { FOLDER } from '../cli/harness.ts';

/** Generous, because nothing here should fail for being slow. */
export const PATIENCE_MS = 120_000;

/** In one task, because a pointer that is aimed first and pressed later misses whatever has moved in between. */
function click(target: ElementHandle): Promise<void> {
  return (target as ElementHandle<HTMLElement>).evaluate((element) => {
    // To the middle, or the tab bar may cover it.
    element.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = element.getBoundingClientRect();
    const met = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!element.contains(met)) throw new Error(`No pointer can reach ${element.outerHTML}`);
    element.focus();
    element.click();
  });
}

export class Panel {
  readonly view: Page | Frame;

  constructor(view: Page | Frame) {
    this.view = view;
  }

  async find(selector: string): Promise<ElementHandle> {
    return (await this.view.waitForSelector(selector, { timeout: PATIENCE_MS })) as ElementHandle;
  }

  /** The text of the first match, once there is one. */
  async text(selector: string): Promise<string> {
    return (await this.find(selector)).evaluate((element) => element.textContent);
  }

  /** The text of every match that there is now. */
  texts(selector: string): Promise<string[]> {
    return this.view.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  /** Clicks the button with this text or label, once it shows and is enabled. */
  async press(name: string, within = 'body'): Promise<void> {
    const found = await this.view.waitForFunction(
      (name, within) =>
        [...document.querySelectorAll<HTMLElement>(`${within} button:enabled`)].find(
          (button) => button.checkVisibility() && [button.ariaLabel, button.textContent.trim()].includes(name),
        ),
      { polling: 50, timeout: PATIENCE_MS },
      name,
      within,
    );
    await click(found as ElementHandle);
  }

  /** Clicks the first match, once there is one. */
  async click(selector: string): Promise<void> {
    await click(await this.find(selector));
  }

  /** Replaces the text of the field with this label. */
  async fill(label: string, text: string): Promise<void> {
    const field = await this.find(`::-p-xpath(//label[span="${label}"]/input)`);
    await click(field);
    await field.evaluate((input) => (input as HTMLInputElement).select());
    await (text ? field.type(text) : field.press('Backspace'));
  }

  /** Does `start`, and waits until the panel has been busy and is so no longer. */
  async finish(start: () => Promise<unknown>, view = '.compare'): Promise<void> {
    const watched = await (await this.find(view)).evaluateHandle((root) => ({
      done: new Promise((resolve) =>
        new MutationObserver(() => root.ariaBusy === 'false' && resolve(0)).observe(root, {
          attributeFilter: ['aria-busy'],
        }),
      ),
    }));
    await start();
    await watched.evaluate(({ done }) => done);
  }

  /** Gives the panel a file, and does not wait for what comes of it. */
  async choose(path: string): Promise<void> {
    await ((await this.find('#mockup-file')) as ElementHandle<HTMLInputElement>).uploadFile(path);
  }

  upload(path: string): Promise<void> {
    return this.finish(() => this.choose(path));
  }

  /** Presses a button that starts a run, and waits for its end. */
  run(name: string): Promise<void> {
    return this.finish(() => this.press(name, '.compare'));
  }

  /** Chooses an item of a menu that saves a file, and resolves to the file's path. */
  async download(menu: string, item: string): Promise<string> {
    const page = 'browser' in this.view ? this.view : this.view.page();
    const session = await page.browser().target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', {
      behavior: 'allowAndName',
      downloadPath: FOLDER,
      eventsEnabled: true,
    });
    const saved = new Promise<string>((resolve) =>
      session.on('Browser.downloadProgress', ({ guid, state }) => state === 'completed' && resolve(join(FOLDER, guid))),
    );
    await this.press(menu);
    await this.press(item);
    return saved.finally(() => session.detach());
  }

  /** Presses a button that copies, and resolves to what it gave the clipboard, by media type. */
  async copied(name: string): Promise<Record<string, string>> {
    const watched = await this.view.evaluateHandle(() => ({
      done: new Promise<Record<string, string>>((resolve) =>
        addEventListener('copy', ({ clipboardData: data }) =>
          resolve(Object.fromEntries(data?.types.map((type) => [type, data.getData(type)]) ?? [])),
        ),
      ),
    }));
    await this.press(name);
    return watched.evaluate(({ done }) => done);
  }

  async close(): Promise<void> {
    await this.view.evaluate(() => void setTimeout(() => window.close()));
  }

  /** The exported report. If the panel shows a failure instead, that is thrown. */
  async report(): Promise<Report> {
    const shown = await this.find('.verdict, .compare [role=alert]');
    const failure = await shown.evaluate((element) => element.role === 'alert' && element.textContent);
    if (failure) throw new Error(failure);
    return JSON.parse(readFileSync(await this.download('Export', 'JSON'), 'utf8'));
  }
}
