import { defineConfig } from '@playwright/test';

const { BASE_URL = 'http://localhost:3000', BROWSER_SERVER, CHROMIUM, CI, STORAGE_STATE } = process.env;

export default defineConfig({
  testDir: 'tests',
  // Workers and shards then share out single tests, not whole files.
  fullyParallel: true,
  // A page that differs has its fixes tried, which takes some seconds more.
  timeout: 180_000,
  // Blob reports keep their attachments, and merge into one HTML report.
  reporter: CI ? 'blob' : 'html',
  use: {
    baseURL: BASE_URL,
    storageState: STORAGE_STATE,
    launchOptions: { executablePath: CHROMIUM },
    connectOptions: BROWSER_SERVER ? { wsEndpoint: BROWSER_SERVER, exposeNetwork: '<loopback>' } : undefined,
  },
});
