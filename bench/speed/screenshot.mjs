// The least that any tool built on Playwright must do: node screenshot.mjs <url> <out.png>
import { chromium } from 'playwright-core';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(process.argv[2]);
await page.screenshot({ fullPage: true, path: process.argv[3] });
await browser.close();
