// Functions that run inside the page. Elements are named by their index in document order.

export const readTags = () => [...document.querySelectorAll('*')].map((element) => element.localName.toLowerCase());

/** What fault seeding needs to know about each element that can be seen. */
export function readElements(properties) {
  const all = [...document.querySelectorAll('*')];
  const seen = (element) => {
    if (element.ownerSVGElement || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      return false;
    let { left, top, right, bottom } = element.getBoundingClientRect();
    for (let outer = element.parentElement; outer !== document.body; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflow === 'visible') continue;
      const clip = outer.getBoundingClientRect();
      [left, top, right, bottom] = [
        Math.max(left, clip.left),
        Math.max(top, clip.top),
        Math.min(right, clip.right),
        Math.min(bottom, clip.bottom),
      ];
    }
    return Math.min(right, innerWidth) - Math.max(left, 0) >= 2 && bottom - Math.max(top, 0) >= 2;
  };
  const neighbour = (element, direction) => {
    let other = element[direction];
    while (other && !other.checkVisibility()) other = other[direction];
    return other;
  };
  const indexOf = new Map(all.map((element, index) => [element, index]));
  return [...document.body.querySelectorAll('*')].filter(seen).map((element) => {
    const style = getComputedStyle(element);
    const child = [...element.childNodes].findIndex(
      (node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\d]{2}/u.test(node.data),
    );
    const index = indexOf.get(element);
    const around = [
      element.parentElement,
      neighbour(element, 'previousElementSibling'),
      neighbour(element, 'nextElementSibling'),
    ];
    return {
      index,
      last: index + element.querySelectorAll('*').length,
      around: around.filter(Boolean).map((other) => indexOf.get(other)),
      tag: element.localName,
      kind: [element.localName, ...element.classList].join('.'),
      hasId: element.hasAttribute('id'),
      holdsId: element.querySelector('[id]') !== null,
      inline: element.getAttribute('style') ?? '',
      src:
        element.localName === 'img' && element.naturalWidth && !element.srcset
          ? element.getAttribute('src')
          : undefined,
      text: child < 0 ? undefined : { child, value: element.childNodes[child].data },
      holdsText: /\S/.test(element.textContent),
      height: element.getBoundingClientRect().height,
      style: Object.fromEntries(properties.map((property) => [property, style.getPropertyValue(property)])),
    };
  });
}

/** For each declaration: the computed values of its property on the rendered elements its rule matches. */
export function readDeclarations(declarations) {
  const indexOf = new Map([...document.querySelectorAll('*')].map((element, index) => [element, index]));
  const matches = new Map();
  const matching = (selector) => {
    if (!matches.has(selector)) {
      const valid = CSS.supports(`selector(${selector})`);
      matches.set(
        selector,
        valid ? [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility()) : [],
      );
    }
    return matches.get(selector);
  };
  return declarations.map(({ selectors, media, property }) => {
    const values = {};
    if (!media.every((query) => matchMedia(query).matches)) return values;
    for (const selector of selectors) {
      const [, host, pseudo] = selector.match(/^(.*?)(?:::?(before|after))?$/s);
      for (const element of matching(host || '*')) {
        const longhands = document.createElement('i').style;
        longhands.setProperty(property, 'initial');
        const style = getComputedStyle(element, pseudo && `::${pseudo}`);
        values[indexOf.get(element)] ??= {};
        values[indexOf.get(element)][pseudo ?? 'self'] = [...longhands]
          .map((name) => style.getPropertyValue(name))
          .join('|');
      }
    }
    return values;
  });
}

/** The boxes of all elements and of each line of text, as [left, top, right, bottom]. */
export function readRects() {
  const rects = [];
  const range = document.createRange();
  for (const element of document.querySelectorAll('body, body *')) {
    rects.push(element.getBoundingClientRect());
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
      range.selectNode(node);
      rects.push(...range.getClientRects());
    }
  }
  return rects.map(({ left, top, right, bottom }) => [left, top, right, bottom]);
}

/** Applies the declarations one by one and returns those that moved nothing. */
export function keepMotionless(declarations) {
  const all = [...document.querySelectorAll('*')];
  const layout = () =>
    all.flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x, y, width, height];
    });
  const original = layout();
  return declarations.filter(({ element, property, value }) => {
    const { style } = all[element];
    const saved = style.cssText;
    style.setProperty(property, value);
    const still = layout().every((number, at) => number === original[at]);
    if (!still) style.cssText = saved;
    return still;
  });
}

/** The element each selector names, or -1 unless it matches exactly one. */
export function resolveSelectors(selectors) {
  const all = [...document.querySelectorAll('*')];
  return selectors.map((selector) => {
    try {
      const found = document.querySelectorAll(selector);
      return found.length === 1 ? all.indexOf(found[0]) : -1;
    } catch {
      return -1;
    }
  });
}

export function selectorsFor(indexes) {
  const all = document.querySelectorAll('*');
  const pathTo = (element) =>
    element.matches('html, body')
      ? element.localName
      : `${pathTo(element.parentElement)} > ${CSS.escape(element.localName)}:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;
  return indexes.map((index) => pathTo(all[index]));
}

/** Adds fixes as !important declarations in a layer, which lets them beat the page's own !important ones. */
export function applyFixes(fixes) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('@layer {}');
  const [layer] = sheet.cssRules;
  for (const { selector, property, value } of fixes) {
    const rule = layer.cssRules[layer.insertRule(':not(*) {}', layer.cssRules.length)];
    rule.selectorText = selector; // an invalid selector leaves the rule matching nothing
    rule.style.setProperty(property, value.replace(/\s*!important\s*$/i, ''), 'important');
  }
  document.adoptedStyleSheets = [sheet];
}
