// The part of site.ts that runs in the site's page.
import pixelmatch from 'pixelmatch';
import { bestOf } from './best-of.ts';
import { pixelsOf } from './pixels.ts';

const ROUNDS = 5;

function until(condition: () => unknown): Promise<void> {
  return new Promise((resolve) => {
    const changes = { childList: true, attributes: true, subtree: true };
    new MutationObserver((_, observer) => condition() && resolve(observer.disconnect())).observe(document, changes);
  });
}

export async function race(...urls: [string, string]): Promise<{ ours: number; theirs: number }> {
  const dataTransfer = new DataTransfer();
  for (const url of urls) dataTransfer.items.add(new File([await (await fetch(url)).blob()], url));
  const verdict = () => document.querySelector('.verdict');
  const { ours, theirs } = await bestOf(ROUNDS, {
    ours() {
      const earlier = verdict();
      document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
      return until(() => verdict() && verdict() !== earlier);
    },
    // The picture of the differences follows the verdict, and the peer draws none.
    painting: () => until(() => document.querySelector('.layers img')),
    async theirs() {
      const [first, second] = (await Promise.all([...dataTransfer.files].map(pixelsOf))) as [ImageData, ImageData];
      pixelmatch(first.data, second.data, undefined, first.width, first.height, { includeAA: true });
    },
  });
  return { ours, theirs };
}
