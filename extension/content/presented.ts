// A tab capture copies what is on screen, which lags behind the page. Element Timing tells when it has caught up.
import { OWN_TAG_PREFIX } from '../../js/page/tree.ts';
import { atMost } from '../../js/page/waiting.ts';

/** Many frames even on a busy machine. Giving up costs only a second capture. */
const LIMIT_MS = 1000;
const NAME = `${OWN_TAG_PREFIX}beacon`;
const STYLE = { all: 'initial', position: 'fixed', top: '0', left: '0', 'forced-color-adjust': 'none' };

/** Whether the browser has put a frame on screen that holds every change so far. */
export async function presented(): Promise<boolean> {
  if (document.hidden) return false;
  // Only text and pictures are timed, and none in a shadow root. A no-break space is text without a pixel.
  const beacon = Object.assign(document.createElement(NAME), { textContent: '\u00a0' });
  beacon.setAttribute('elementtiming', NAME);
  for (const [property, value] of Object.entries(STYLE)) beacon.style.setProperty(property, value, 'important');

  let shown = false;
  const { promise, resolve } = Promise.withResolvers<void>();
  const observer = new PerformanceObserver((list) => {
    shown ||= list.getEntries().some((entry) => 'element' in entry && entry.element === beacon);
    if (shown) resolve();
  });
  observer.observe({ type: 'element' });
  document.documentElement.append(beacon);
  await atMost(LIMIT_MS, promise);
  observer.disconnect();
  beacon.remove();
  return shown;
}
