// Works the Game view as a user does, and reads what it shows.
import type { ElementHandle, Page } from 'puppeteer-core';
import { type Chromium, visit } from '../browser/harness.ts';
import type { Panel } from '../browser/panel.ts';

export interface Card {
  name: string;
  tag: string;
  causes: number;
}

export class GamePanel {
  readonly panel: Panel;

  constructor(panel: Panel) {
    this.panel = panel;
  }

  /** Does `start`, and waits until the view has been busy and is so no longer. */
  finish(start: () => Promise<unknown>): Promise<void> {
    return this.panel.finish(start, '.game');
  }

  run(button: string): Promise<void> {
    return this.finish(() => this.panel.press(button, '.game'));
  }

  async upload(input: string, ...paths: string[]): Promise<void> {
    const chooser = (await this.panel.find(input)) as ElementHandle<HTMLInputElement>;
    await this.finish(() => chooser.uploadFile(...paths));
  }

  async drop(files: string[]): Promise<void> {
    const session = await (this.panel.view as Page).createCDPSession();
    const drag = { x: 100, y: 200, data: { items: [], files, dragOperationsMask: 1 } };
    await this.finish(async () => {
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
        await session.send('Input.dispatchDragEvent', { type, ...drag });
      }
    });
  }

  /** The verdict's headline. If the view shows a failure instead, that is thrown. */
  async headline(): Promise<string> {
    const [failure] = await this.panel.texts('.game [role=alert]');
    if (failure) throw new Error(failure);
    return this.panel.text('.game .verdict h2');
  }

  unchecked(): Promise<string[]> {
    return this.panel.texts('.game .unchecked li');
  }

  cards(): Promise<Card[]> {
    return this.panel.view.$$eval('.frame', (cards) =>
      cards.map((card) => ({
        name: card.querySelector('h3')?.textContent ?? '',
        tag: card.querySelector('.tag')?.textContent ?? '',
        causes: card.querySelectorAll('.causes li').length,
      })),
    );
  }

  /** The size of each card's picture as it is shown, and every colour in it. */
  pictures(): Promise<{ size: string; colors: string[] }[]> {
    return this.panel.view.$$eval('.frame img', (images) =>
      Promise.all(
        images.map(async ({ src }) => {
          const picture = await createImageBitmap(await (await fetch(src)).blob());
          const { width, height } = picture;
          const pen = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
          pen.drawImage(picture, 0, 0);
          const { data } = pen.getImageData(0, 0, width, height);
          const pixels = Array.from({ length: width * height }, (_, at) => data.subarray(4 * at, 4 * at + 3).join());
          const colors = [...new Set(pixels)];
          return { size: `${width}×${height}`, colors };
        }),
      ),
    );
  }
}

export async function openGame(chromium: Chromium, url: string): Promise<{ page: Page; game: GamePanel }> {
  const { page, panel } = await visit(chromium, url);
  await panel.press('Game');
  return { page, game: new GamePanel(panel) };
}
