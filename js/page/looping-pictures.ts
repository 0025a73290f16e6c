// Finds animated pictures. No script can stop one or see it move, so its file has to say.
import { type Tree, withTag } from './tree.ts';

/** What marks an animation in a GIF, a PNG, a WebP, an AVIF and an SVG. */
const ANIMATED = [
  /^GIF8.*NETSCAPE2\.0/s,
  /^.PNG(?:(?!IDAT).)*acTL/s,
  /^RIFF.{4}WEBPVP8X.{14}(ICCP.*)?ANIM/s,
  /^.{4}ftypavis/s,
  /<svg.*(<animate|@keyframes)/s,
];
/** The marks come before the pixels, but may follow a colour profile. */
const HEADER_BYTES = 32_768;
const JPEG_NAME = /^data:image\/jpeg|\.jpe?g($|[?#])/i;
const ANIMATED_NAME = /^data:image\/(gif|apng)|\.(gif|apng)($|[?#])/i;

const known = new Map<string, Promise<boolean>>();

/** Only from the cache, so that nothing is requested. A picture that is not to be had there goes by its name. */
async function readsAsAnimated(url: string): Promise<boolean> {
  try {
    const file = await (await fetch(url, { cache: 'only-if-cached', mode: 'same-origin' })).blob();
    const header = new TextDecoder('latin1').decode(await file.slice(0, HEADER_BYTES).arrayBuffer());
    return ANIMATED.some((mark) => mark.test(header));
  } catch {
    return ANIMATED_NAME.test(url);
  }
}

async function anyAnimated(urls: string[]): Promise<boolean> {
  const answers = urls
    .filter((url) => !JPEG_NAME.test(url))
    .map((url) => {
      if (!known.has(url)) known.set(url, readsAsAnimated(url));
      return known.get(url);
    });
  return (await Promise.all(answers)).includes(true);
}

function urlsInStyle(element: Element, pseudo?: string): string[] {
  const style = getComputedStyle(element, pseudo);
  const urls = `${style.backgroundImage}${pseudo ? style.content : ''}`.matchAll(/url\("((?:[^"\\]|\\.)*)"\)/g);
  return [...urls].map(([, url = '']) => url.replace(/\\(.)/g, '$1'));
}

export async function showingLoopingPictures(tree: Tree): Promise<Element[]> {
  const loads = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const forStyles = loads.filter(
    ({ initiatorType, name }) => initiatorType === 'css' && !/\.(css|woff2?|ttf)\b/.test(name),
  );
  // Asking after every element's pseudo-elements is slow, so it waits for a sign that one may need it.
  const pseudos = (await anyAnimated(forStyles.map(({ name }) => name))) ? ['::before', '::after'] : [];
  const shown = [
    ...withTag(tree, 'img')
      .filter((image) => image.naturalWidth > 1)
      .map((image) => ({ element: image, urls: [image.currentSrc] })),
    ...tree.elements.map((element) => ({
      element,
      urls: [undefined, ...pseudos].flatMap((pseudo) => urlsInStyle(element, pseudo)),
    })),
  ].filter(({ urls }) => urls.length > 0);
  const animated = await Promise.all(shown.map(({ urls }) => anyAnimated(urls)));
  return shown.filter((_, at) => animated[at]).map(({ element }) => element);
}
