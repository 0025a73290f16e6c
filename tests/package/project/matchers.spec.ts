// A user's suite, in a CommonJS project. installed.test.ts runs it, and reads what the failing tests say.
import { readFileSync } from 'node:fs';
import { expect, test } from 'pixelblame/playwright';

test.use({ viewport: { width: 800, height: 600 } });

test.describe('on a dense screen', () => {
  test.use({ deviceScaleFactor: 2 });

  test('fails: a wrong page', async ({ page }) => {
    await page.goto('/wrong');
    await page.evaluate(() => scrollTo(0, 120));
    const state = () =>
      page.evaluate(() => ({
        html: document.documentElement.outerHTML,
        sheets: document.adoptedStyleSheets.length,
        view: [scrollY, innerWidth, innerHeight, devicePixelRatio],
        globals: Object.keys(window),
      }));
    const before = await state();
    await expect.soft(page).toMatchMockup('shop.png');
    expect(await state(), 'the page is left as it was found').toEqual(before);
  });

  test('passes: a page of one screen', async ({ page }) => {
    await page.setViewportSize({ width: 800, height: 1400 });
    await page.goto('/right');
    const design = await page.screenshot({ scale: 'css' });
    await expect(page).toMatchMockup(design);
    await page.goto('/wrong');
    await expect(page).not.toMatchMockup(design);
    expect(await page.evaluate(() => [innerWidth, innerHeight, devicePixelRatio])).toEqual([800, 1400, 2]);
  });
});

test('passes: a right page, and a wrong one whose fault is masked', async ({ page }) => {
  await page.goto('/right');
  await expect(page).toMatchMockup('shop.png');
  await page.goto('/wrong');
  await expect(page).toMatchMockup('shop.png', { mask: [page.getByText('Add to basket')] });
});

test('passes: a locator answers for its element alone', async ({ page }) => {
  const [button, card] = [page.getByText('Add to basket'), page.locator('review-card article')];
  await page.goto('/right');
  const [buttonDesign, cardDesign] = [await button.screenshot(), await card.screenshot()];
  await page.goto('/wrong');
  await expect(button).not.toMatchMockup(buttonDesign, { fix: false });
  await expect(card).toMatchMockup(cardDesign);
});

test('fails: a mockup that is not there, even under not', async ({ page }) => {
  await page.goto('/right');
  await expect(page).not.toMatchMockup('absent.png');
});

test('fails: a game that loses its context in play', async ({ page }) => {
  await page.goto('/game');
  await expect(page).toHaveNoGlitches({ seconds: 1, model: 'magenta.onnx' });
  test.info().annotations.push({ type: 'clean at first' });
  const during = () => page.evaluate("gl.getExtension('WEBGL_lose_context').loseContext()");
  await expect(page.locator('canvas')).toHaveNoGlitches({ seconds: 1, model: 'magenta.onnx', during });
});

test('fails: a glitched frame', async () => {
  await expect(readFileSync('frame.png')).toHaveNoGlitches({ model: 'magenta.onnx' });
});
