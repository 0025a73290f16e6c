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

  /** The size of each card's picture as it is shown, and its colours at two corners and in the centre. */
  pictures(): Promise<{ size: string; colors: string[] }[]> {
    return this.panel.view.$$eval('.frame img', (images) =>
      Promise.all(
        images.map(async ({ src }) => {
          const picture = await createImageBitmap(await (await fetch(src)).blob());
          const { width, height } = picture;
          const pen = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
          pen.drawImage(picture, 0, 0);
          const colors = [0, 0.5, 1].map((along) =>
            pen
              .getImageData(along * (width - 1), along * (height - 1), 1, 1)
              .data.slice(0, 3)
              .join(),
          );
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
