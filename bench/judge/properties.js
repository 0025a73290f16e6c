// Which properties of which elements may be given a wrong value.
import { familyOf } from './mistakes.js';

export const SIDES = ['top', 'right', 'bottom', 'left'];
const isBox = ({ tag, style }) => tag === 'img' || !/^(inline|table-row.*|table-.*-group)$/.test(style.display);
const isContainer = ({ style, index, last }) => /flex|grid/.test(style.display) && last > index;
const hasBorder =
  (side) =>
  ({ style }) =>
    parseFloat(style[`border-${side}-width`]) > 0;
const isPainted = (element) =>
  element.src || element.style['background-color'] !== 'rgba(0, 0, 0, 0)' || hasBorder('top')(element);
export const hasText = ({ text }) => text;
const holdsText = (element) => element.holdsText;
const sides = (entry) => Object.fromEntries(SIDES.flatMap(entry));

/** The properties an element fault may change, each with the elements it makes sense on. */
const APPLIES = {
  ...sides((side) => [
    [`margin-${side}`, ({ style }) => !style.display.startsWith('table-')],
    [`padding-${side}`, ({ style }) => !/^table-(row|.*group)/.test(style.display)],
    [`border-${side}-width`, hasBorder(side)],
    [`border-${side}-color`, hasBorder(side)],
  ]),
  width: isBox,
  height: isBox,
  'font-size': hasText,
  'font-weight': hasText,
  'font-family': holdsText,
  'line-height': holdsText,
  'letter-spacing': hasText,
  'text-align': (element) => holdsText(element) && isBox(element),
  'text-transform': hasText,
  'text-decoration-line': hasText,
  color: hasText,
  'background-color': (element) => isPainted(element) || hasText(element),
  opacity: (element) => isPainted(element) || hasText(element),
  'border-radius': isPainted,
  'box-shadow': isPainted,
  display: () => true,
  position: () => true,
  float: ({ style }) => !style.display.startsWith('table-'),
  'justify-content': isContainer,
  'align-items': isContainer,
  'flex-direction': isContainer,
  'column-gap': isContainer,
  'vertical-align': ({ style }) => /^(inline-|table-cell)/.test(style.display),
};
export const ELEMENT_PROPERTIES = Object.keys(APPLIES);

export const stem = (property) => property.replace(/^(margin|padding|border)-(top|right|bottom|left).*/, '$1');
export const kind = (element) => element.kind;
export const candidates = (elements, property) =>
  elements.filter((element) => APPLIES[property](element) && !element.inline.includes(stem(property)));

export function pickProperty(elements, family, random) {
  return random.pickByKind(
    ELEMENT_PROPERTIES.filter((property) => familyOf(property) === family && candidates(elements, property).length),
    stem,
  );
}
