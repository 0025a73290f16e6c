// The least that any tool built on Playwright must do: node screenshot.mjs <url> <WxH> <out.png>
import { chromium } from 'playwright-core';

const [url, size, path] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width, height } });
await page.goto(url);
await page.screenshot({ fullPage: true, path });
await browser.close();
