import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'matchers.spec.ts',
  timeout: 0,
  workers: 1,
  use: { baseURL: process.env.BASE_URL, launchOptions: { executablePath: process.env.CHROMIUM } },
});
