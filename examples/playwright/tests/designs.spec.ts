// One test for each picture in designs/. The file `shop/basket.390.png` is the page /shop/basket, 390 px wide.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'pixelblame/playwright';

const DESIGNS = fileURLToPath(new URL('../designs', import.meta.url));
const files = readdirSync(DESIGNS, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.png'));

// Sorted, so that every shard sees the same list.
for (const file of files.sort()) {
  const [, path, width] = /^(.+)\.(\d+)\.png$/.exec(file) ?? [];
  if (!path) throw new Error(`Name ${file} after its page and its width, such as pricing.1440.png.`);

  test(`${path} at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width: Number(width), height: 800 });
    await page.goto(path === 'index' ? '/' : path);
    await expect(page).toMatchMockup(join(DESIGNS, file));
  });
}
