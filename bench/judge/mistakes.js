// Plausible wrong values for CSS properties, written in the notation of the right value.

const NUMBER = /(?<![\w#.-])(-?(?:\d*\.)?\d+)(px|rem|em|pt|%)?(?![\w.%])/g;
const COLOUR = /#(?:[\da-f]{6}|[\da-f]{3})\b|(?<=rgba?\(\s*)\d+\s*,\s*\d+\s*,\s*\d+|\b(?:white|black)\b/gi;
const PIXELS_PER_UNIT = { px: 1, rem: 16, em: 16, pt: 4 / 3, '%': 2 };
const FAR_COLOURS = [
  [220, 53, 69],
  [25, 135, 84],
  [13, 110, 253],
  [255, 193, 7],
  [111, 66, 193],
  [108, 117, 125],
  [33, 37, 41],
  [233, 236, 239],
];

/** Rewrites one match of `pattern`; `hidden` parts of the value are left alone. */
function rewriteOne(value, pattern, hidden, random, rewrite) {
  const match = random.pick([...value.replace(hidden, (text) => '_'.repeat(text.length)).matchAll(pattern)]);
  return match && value.slice(0, match.index) + rewrite(...match) + value.slice(match.index + match[0].length);
}

/** Moves one length by `low`..`high` steps of `step` px. A bare number other than 0 is a multiple of the font size. */
const length =
  (low, high, { step = 1, least = 0 } = {}) =>
  (value, random) =>
    rewriteOne(value === 'normal' ? '0' : value, NUMBER, /\([^()]*\)/g, random, (_, digits, written) => {
      const number = Number(digits);
      const unit = written ?? (number === 0 ? 'px' : '');
      const scale = PIXELS_PER_UNIT[unit] ?? 16;
      const change = (random.between(low, high) * step) / scale;
      const shrink = random.chance(0.5) && (number < 0 || (number - change) * scale >= least);
      const result = String(Number((number + (shrink ? -change : change)).toFixed(3)));
      return (digits.startsWith('.') ? result.replace(/^0\./, '.') : result) + unit;
    });

function channelsOf(text) {
  if (text.includes(',')) return text.split(',').map(Number);
  const hex = { white: 'fff', black: '000' }[text.toLowerCase()] ?? text.slice(1);
  return (hex.length === 3 ? hex.replace(/./g, '$&$&') : hex).match(/../g).map((pair) => parseInt(pair, 16));
}

/** Half are near misses (a shade 16-40 levels away), half another colour altogether. */
const colour = (value, random) =>
  rewriteOne(value === 'rgba(0, 0, 0, 0)' ? 'rgb(255, 255, 255)' : value, COLOUR, /url\([^)]*\)/g, random, (text) => {
    const channels = channelsOf(text);
    const shade = random.between(16, 40) * (channels[0] + channels[1] + channels[2] > 382 ? -1 : 1);
    const wrong = random.chance(0.5)
      ? channels.map((level) => Math.max(0, Math.min(255, level + shade)))
      : random.pick(FAR_COLOURS);
    if (text.includes(',')) return wrong.join(text.includes(' ') ? ', ' : ',');
    return `#${wrong.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
  });

/** A colour that nobody would take for this one: some channel is at least 96 levels away. */
export function clearlyOtherColour(value, random) {
  const channels = value.match(/\d+/g).map(Number);
  const far = FAR_COLOURS.filter((other) => other.some((level, at) => Math.abs(level - channels[at]) >= 96));
  return `rgb(${random.pick(far).join(', ')})`;
}

const oneOf =
  (...choices) =>
  (value, random) =>
    random.pick(choices.filter((choice) => choice !== value));
const either =
  (...mistakes) =>
  (value, random) =>
    random.pick(mistakes)(value, random);
const weight = (value, random) =>
  value === 'bold' || Number(value) >= 600 ? random.pick(['400', '300']) : random.pick(['600', '700']);
const opacity = (value, random) => (Number(value) < 0.8 ? '1' : random.pick(['0.4', '0.5', '0.65']));
const lineHeight = (value, random) =>
  value === 'normal' ? random.pick(['1', '1.5', '1.8']) : length(2, 10, { least: 10 })(value, random);
const shadow = (value, random) =>
  value === 'none'
    ? `rgba(0, 0, 0, 0.${random.between(2, 4)}) 0px ${random.between(1, 6)}px ${random.between(4, 16)}px 0px`
    : either(oneOf('none'), length(2, 12), colour)(value, random);

const MISTAKES = [
  ['box', /^(margin|padding)(-(top|right|bottom|left))?$/, length(2, 24)],
  ['box', /^((min|max)-)?(width|height)$/, length(2, 24, { least: 4 })],
  ['box', /^border(-(top|right|bottom|left))?$/, either(length(1, 4), colour)],
  ['box', /^border(-(top|right|bottom|left))?-width$/, length(1, 4)],
  ['box', /^border(-(top|right|bottom|left))?-color$/, colour],
  ['box', /^border(-(top|right|bottom|left))?-style$/, oneOf('solid', 'dashed', 'dotted')],
  ['text', /^font-size$/, length(2, 8, { least: 9 })],
  ['text', /^font-weight$/, weight],
  [
    'text',
    /^font-family$/,
    oneOf('Arial, sans-serif', 'Georgia, serif', 'Verdana, sans-serif', '"Courier New", monospace'),
  ],
  ['text', /^line-height$/, lineHeight],
  ['text', /^letter-spacing$/, length(1, 4, { step: 0.5, least: -1 })],
  ['text', /^text-align$/, oneOf('left', 'center', 'right')],
  ['text', /^text-transform$/, oneOf('none', 'uppercase', 'capitalize', 'lowercase')],
  ['text', /^text-decoration(-line)?$/, (value) => (value === 'none' ? 'underline' : 'none')],
  ['paint', /^(color|background|background-color)$/, colour],
  ['paint', /^opacity$/, opacity],
  ['paint', /^border-radius$/, length(4, 24)],
  ['paint', /^box-shadow$/, shadow],
  ['layout', /^display$/, oneOf('block', 'inline', 'inline-block', 'flex')],
  [
    'layout',
    /^position$/,
    (value, random) => (/static|relative/.test(value) ? random.pick(['absolute', 'static']) : 'relative'),
  ],
  ['layout', /^(top|right|bottom|left)$/, length(2, 24, { least: -24 })],
  ['layout', /^float$/, oneOf('none', 'left', 'right')],
  ['layout', /^justify-content$/, oneOf('flex-start', 'center', 'flex-end', 'space-between')],
  ['layout', /^align-items$/, oneOf('flex-start', 'center', 'flex-end')],
  ['layout', /^flex-direction$/, oneOf('row', 'column')],
  ['layout', /^vertical-align$/, oneOf('top', 'middle', 'bottom')],
  ['layout', /^((row|column)-)?gap$/, length(2, 24)],
];

const entryFor = (property) => MISTAKES.find(([, pattern]) => pattern.test(property));

/** box, text, paint or layout; undefined for a property that is never seeded. */
export const familyOf = (property) => entryFor(property)?.[0];

/** A wrong value, or undefined if there is none for this one. */
export function mistake(property, value, random) {
  const wrong = entryFor(property)[2](value, random);
  return wrong === value ? undefined : wrong;
}
