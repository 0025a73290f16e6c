/** The browser needs the URL until the download has begun, and tells nobody when that is. */
const URL_LIFE_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
