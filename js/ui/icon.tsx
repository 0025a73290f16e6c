import type { JSX } from 'preact';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z';

/** Strokes on a grid of 16. */
const PATHS = {
  alert: `${RING}M8 4.75v3.75M8 11v.1`,
  info: `${RING}M8 7.5v3.75M8 5v.1`,
  match: `${RING}m-2.6 6.5 1.8 1.8 3.4-3.8`,
  timer: `${RING}M8 4.75V8l2.2 1.4`,
  check: 'm3.25 8.5 3 3 6.5-7',
  close: 'm4 4 8 8M12 4l-8 8',
  copy: 'M6 6h7.5v7.5H6ZM10 3.75V2.5H2.5V10h1.25',
  download: 'M8 2.5V10M5 7.25 8 10.25l3-3M2.75 11v2.25h10.5V11',
  upload: 'M8 10.25v-7.5M5 5.5l3-3 3 3M2.75 11v2.25h10.5V11',
  eye: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 6.25a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5Z',
  undo: 'M5.5 3 2.5 6l3 3M2.75 6H10a3.5 3.5 0 0 1 0 7H7',
  refresh: 'M13.25 8A5.25 5.25 0 1 1 11.7 4.3L13.25 5.750M13.25 2.5v3.25H10',
  wand: 'm2.5 13.5 7-7M11.5 2v1.5M14 4.5h-1.5M13.5 8l-1-1M8 2.5l1 1M11.5 4.5v.01',
  picture: 'M2 3h12v10H2ZM2 11l3.5-3.5 3 3 2-2L14 12M10.75 5.750v.1',
  camera: 'M2 5h2.5l1-1.75h5l1 1.75H14v8H2ZM8 6.75a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  layers: 'M8 2.5 14 6 8 9.5 2 6ZM2 9.750l6 3.5 6-3.5',
  settings: 'M2.5 4.75h6m3 0h2M2.5 11.25h2m3 0h6M8.5 3.25h3v3h-3ZM4.5 9.75h3v3h-3Z',
  more: 'M3.25 7.6v.8m4.75-.8v.8m4.75-.8v.8',
  trash: 'M2.75 4.25h10.5M6 4V2.5h4V4M4 4.5l.6 9h6.8l.6-9',
  target: 'M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5Z',
  ticket: 'M3.5 2h9v12h-9ZM6 5.5h4M6 8h4M6 10.5h2',
  play: 'M4.5 3v10l8.5-5Z',
  stop: 'M4 4h8v8H4Z',
  previous: 'm10 3.5-4.5 4.5 4.5 4.5',
  next: 'm6 3.5 4.5 4.5L6 12.5',
  flag: 'M3.5 14V2.5h9l-2 3 2 3h-9',
  game: 'M4.5 4.5h7a3 3 0 0 1 3 3V11a1.5 1.5 0 0 1-2.7.9L10.75 10.5h-5.5L4.2 11.9A1.5 1.5 0 0 1 1.5 11V7.5a3 3 0 0 1 3-3ZM4.25 7.5h2M5.25 6.5v2M11 7.5v.1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="quiet" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
