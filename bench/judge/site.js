// Turns a packaged page into a static offline site, applies edits to its files, and serves it.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { parse, parseFragment, serialize, serializeOuter, defaultTreeAdapter as tree } from 'parse5';
import { packageFolder } from './cache.js';

const REMOTE = /^\s*(https?:)?\/\//i;
const ASSET_TYPES = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.svg': 'image/svg+xml',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
  '.ttf': 'font/ttf',
  '.otf': 'font/otf',
};

const childElements = (node) => (node.childNodes ?? []).filter((child) => child.tagName);
/** Elements in document order: an element's index here is its index in querySelectorAll('*'). */
export const elementsOf = (node) => childElements(node).flatMap((child) => [child, ...elementsOf(child)]);
const attribute = (element, name) => element.attrs.find((attr) => attr.name === name)?.value;

function setAttribute(element, name, value) {
  const existing = element.attrs.find((attr) => attr.name === name);
  if (existing) existing.value = value;
  else element.attrs.push({ name, value });
}

/** Drops remote references, source maps, and the motion that would make two screenshots differ. */
const offlineCss = (css) =>
  css
    .replace(
      /(?<=(?:^|[{;])\s*)(?:-\w+-)?(?:transition[\w-]*\s*:[^;{}]*|animation[\w-]*\s*:[^;{}]*infinite[^;{}]*)(?:;|(?=}|$))/g,
      '',
    )
    .replace(/@import\s*(url\(\s*["']?(https?:)?\/\/[^)]*\)|["'](https?:)?\/\/[^"']*["'])[^;]*;/gi, '')
    .replace(/url\(\s*["']?(https?:)?\/\/[^)]*\)/gi, 'none')
    .replace(/\/\*# sourceMappingURL=.*?\*\//g, '');

/** Drops scripts and remote references, and links the local stand-ins for remote stylesheets. */
function offlineHtml(html, standIns) {
  const document = parse(html);
  for (const element of elementsOf(document)) {
    const { tagName } = element;
    const unwanted =
      ['script', 'noscript', 'iframe', 'video', 'audio', 'object', 'embed', 'base'].includes(tagName) ||
      (tagName === 'meta' && attribute(element, 'http-equiv')) ||
      (tagName === 'link' &&
        (!/^stylesheet$/i.test(attribute(element, 'rel')) || REMOTE.test(attribute(element, 'href')))) ||
      (['img', 'source'].includes(tagName) && REMOTE.test(attribute(element, 'src') ?? attribute(element, 'srcset')));
    if (unwanted) tree.detachNode(element);
    element.attrs = element.attrs.filter(({ name }) => !/^(on.*|autofocus|loading|integrity)$/.test(name));
    if (attribute(element, 'style')) setAttribute(element, 'style', offlineCss(attribute(element, 'style')));
    if (tagName === 'style') for (const text of element.childNodes) text.value = offlineCss(text.value);
  }
  const head = elementsOf(document).find(({ tagName }) => tagName === 'head');
  const links = parseFragment(standIns.map((file) => `<link rel="stylesheet" href="/npm/${file}">`).join(''));
  head.childNodes.unshift(...links.childNodes);
  return serialize(document);
}

export class Site {
  /** @param page an entry of pages.json: { name, package, path, styles? } */
  constructor(page) {
    this.page = page;
    this.entry = `/${page.path}`;
    for (const file of page.styles ?? []) this.file(`/npm/${file}`); // download now, not during a request
    this.html = offlineHtml(fs.readFileSync(this.file(this.entry), 'utf8').replace(/^\uFEFF/, ''), page.styles ?? []);
  }

  file(urlPath) {
    const [, spec, rest] = urlPath.match(/^\/npm\/((?:@[^/]+\/)?[^/]+)(\/.*)$/) ?? [];
    const listed = spec && this.page.styles?.some((file) => file.startsWith(`${spec}/`));
    return path.join(packageFolder(listed ? spec : this.page.package), path.posix.normalize(listed ? rest : urlPath));
  }

  /** A sheet is named by its URL path or, for a <style>, by that element's index. */
  css(sheet) {
    if (typeof sheet === 'number') return elementsOf(parse(this.html))[sheet].childNodes[0]?.value ?? '';
    return offlineCss(fs.readFileSync(this.file(sheet), 'utf8').replace(/^\uFEFF/, ''));
  }

  /**
   * Applies edits, which name elements by their index in the unbroken page.
   * Returns the changed files, the edited page's tags, and `indexOf`, which gives an
   * element's index after the edits (-1 if removed). A copy of element N is named `copy:N`.
   */
  edit(edits) {
    const document = parse(this.html);
    const nodes = { ...elementsOf(document) };
    const sheets = new Map();
    for (const { sheet, start, end, text } of edits
      .filter(({ op }) => op === 'css')
      .sort((a, b) => b.start - a.start || b.end - a.end)) {
      const css = sheets.get(sheet) ?? this.css(sheet);
      sheets.set(sheet, css.slice(0, start) + text + css.slice(end));
    }
    const files = {};
    for (const [sheet, css] of sheets) {
      if (typeof sheet === 'number') nodes[sheet].childNodes[0].value = css;
      else files[sheet] = css;
    }
    for (const edit of edits) {
      const node = nodes[edit.element];
      if (edit.op === 'attribute') setAttribute(node, edit.name, edit.value);
      if (edit.op === 'style')
        setAttribute(node, 'style', `${attribute(node, 'style')?.replace(/[;\s]*$/, '; ') ?? ''}${edit.text}`);
      if (edit.op === 'text') node.childNodes[edit.child].value = edit.text;
      if (edit.op === 'remove') tree.detachNode(node);
      if (edit.op === 'copy') nodes[`copy:${edit.element}`] = insertCopy(node);
    }
    const elements = elementsOf(document);
    files[this.entry] = serialize(document);
    return {
      files,
      tags: elements.map(({ tagName }) => tagName.toLowerCase()),
      indexOf: (name) => elements.indexOf(nodes[name]),
    };
  }
}

function insertCopy(node) {
  const parent = node.parentNode;
  const [copy] = childElements(parseFragment(parent, serializeOuter(node)));
  const space = parent.childNodes[parent.childNodes.indexOf(node) - 1]?.value?.match(/\s*$/)[0];
  tree.insertBefore(parent, copy, node);
  if (space) tree.insertTextBefore(parent, space, node);
  return copy;
}

/** Serves the site with `files` in place of the originals: only the page, stylesheets, images and fonts. */
export async function serve(site, files = {}) {
  const respond = (urlPath) => {
    const extension = path.extname(urlPath).toLowerCase();
    if (urlPath === site.entry) return ['text/html; charset=utf-8', files[urlPath] ?? site.html];
    if (extension === '.css' && (site.sheets?.includes(urlPath) ?? true))
      return ['text/css; charset=utf-8', files[urlPath] ?? site.css(urlPath)];
    if (ASSET_TYPES[extension]) return [ASSET_TYPES[extension], fs.readFileSync(site.file(urlPath))];
    throw new Error('not served');
  };
  const server = http.createServer((request, response) => {
    try {
      const [type, body] = respond(decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname));
      response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${site.entry}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
