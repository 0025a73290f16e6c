// The page that is measured: Start Bootstrap's "Creative", as the judge prepares it, with its faults.
import { readFileSync } from 'node:fs';
// @ts-expect-error The judge is plain JavaScript.
import { Site, serve } from '../judge/site.js';

export interface Served {
  url: string;
  close(): void;
}

export const FAULTS = {
  identical: '',
  'one label changed': '.masthead .btn { letter-spacing: 1px }',
  'shifted 8 px': 'body { padding-top: 8px } .navbar { margin-top: 8px }',
};

export function servePage(css: string): Promise<Served> {
  const pages: { name: string }[] = JSON.parse(readFileSync(new URL('../judge/pages.json', import.meta.url), 'utf8'));
  const site = new Site(pages.find(({ name }) => name === 'creative-landing'));
  return serve(site, { [site.entry]: site.html.replace('</head>', `<style>${css}</style></head>`) });
}
