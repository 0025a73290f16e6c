// The demo page in a frame of its own, as a host for the engine.

import { type AgentLine, RemoteAgent } from '../../../js/agent/line.ts';
import { adoptStyle } from '../../../js/page/tree.ts';
import { nextEvent } from '../../../js/page/waiting.ts';
import { PixelblameError } from '../../../js/runtime/failure.ts';
import type { CssSize } from '../../../js/runtime/generated/protocol.ts';
import type { Host } from '../../../js/runtime/host.ts';
import { toDataUrl } from '../../../js/ui/data-url.ts';
import { readablePicture } from '../../../js/ui/picture-file.ts';
import type { NamedPicture } from '../pictures/worker.ts';

export const DEMO_VIEWPORT: CssSize = { width: 1200, height: 800 };

async function load(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  throw new PixelblameError('unreachable', `${url} could not be fetched. Check your connection, and try again.`);
}

/**
 * A site cannot take screenshots, but it can have the browser draw a copy of a document inside an SVG. That is faithful
 * only for a plain page such as the demo: no web fonts, no background images, no lengths that follow the window.
 * `extraCss` is in the picture, and never painted in the page.
 */
async function draw(page: Document, extraCss = ''): Promise<{ picture: Blob; size: CssSize }> {
  const sources = await Promise.all([...page.images].map(async ({ src }) => toDataUrl(await (await load(src)).blob())));
  const undo = adoptStyle(page, extraCss);
  const size = { width: DEMO_VIEWPORT.width, height: page.documentElement.scrollHeight };
  const rules = [...page.styleSheets, ...page.adoptedStyleSheets].flatMap((sheet) => [...sheet.cssRules]);
  undo();

  const copy = page.documentElement.cloneNode(true) as HTMLElement;
  for (const [index, image] of copy.querySelectorAll('img').entries()) image.src = sources[index] ?? '';
  const style = Object.assign(page.createElement('style'), { textContent: rules.map((rule) => rule.cssText).join('') });
  copy.querySelector('head')?.replaceChildren(style);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}" style="background: white">
    <foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(copy)}</foreignObject></svg>`;
  return { picture: await readablePicture(new Blob([svg])), size };
}

export class DemoPage {
  readonly #frame: HTMLIFrameElement;
  readonly #document: Document;

  private constructor(frame: HTMLIFrameElement) {
    this.#frame = frame;
    this.#document = frame.contentDocument as Document;
  }

  /** Loads the page out of sight, until it is closed. */
  static async open(): Promise<DemoPage> {
    const frame = Object.assign(document.createElement('iframe'), DEMO_VIEWPORT, {
      src: 'demo/index.html',
      inert: true,
    });
    frame.className = 'backstage';
    frame.setAttribute('scrolling', 'no');
    const loaded = nextEvent(frame, 'load');
    document.body.append(frame);
    await loaded;
    return new DemoPage(frame);
  }

  async mockup(): Promise<Blob> {
    return (await draw(this.#document, await (await load('demo/as-designed.css')).text())).picture;
  }

  async screenshot(): Promise<Blob> {
    return (await draw(this.#document)).picture;
  }

  /** Starts the same agent in the page as the command line does. */
  async #inject(): Promise<AgentLine> {
    const script = Object.assign(this.#document.createElement('script'), { src: new URL('agent.js', location.href) });
    const ended = nextEvent(script, 'load', 'error');
    this.#document.head.append(script);
    await ended;
    const { pixelblame } = this.#frame.contentWindow as unknown as { pixelblame: { start(): Promise<AgentLine> } };
    return pixelblame.start();
  }

  host(progress: Host['progress']): Host {
    const line = this.#inject();
    const agent = new RemoteAgent(async (method, args) => (await line)(method, args));
    return {
      progress,
      prepare: () => agent.call('rest'),
      ask: (request) => agent.ask(request),
      capture: async () => {
        const { picture, size } = await draw(this.#document);
        return [{ area: { x: 0, y: 0, ...size }, png: await picture.bytes() }];
      },
    };
  }

  close(): void {
    this.#frame.remove();
  }
}

/** The demo as designed and as built. */
export async function demoPictures(): Promise<{ mockup: NamedPicture; page: NamedPicture }> {
  const demo = await DemoPage.open();
  try {
    return {
      mockup: { name: 'fernway-design.png', picture: await demo.mockup() },
      page: { name: 'fernway-page.png', picture: await demo.screenshot() },
    };
  } finally {
    demo.close();
  }
}
