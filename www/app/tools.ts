import type { JSX } from 'preact';
import type { IconName } from '../../js/ui/icon.tsx';
import { GameDemo } from './demos/game-demo.tsx';
import { PageDemo } from './demos/page-demo.tsx';
import { GlitchesView } from './glitches/view.tsx';
import { PicturesView } from './pictures/view.tsx';
import { ReportsView } from './reports/view.tsx';

interface Tool {
  /** Its fragment in the site's address. */
  id: string;
  tab: string;
  icon: IconName;
  title: string;
  summary: string;
  View(props: { shown: boolean }): JSX.Element;
}

export const TOOLS: Tool[] = [
  {
    id: 'pictures',
    tab: 'Pictures',
    icon: 'layers',
    title: 'Compare two pictures',
    summary: 'Finds every region in which a screenshot differs from a mockup, or from an earlier screenshot.',
    View: PicturesView,
  },
  {
    id: 'glitches',
    tab: 'Glitches',
    icon: 'game',
    title: 'Check a game for glitches',
    summary: 'Looks through screenshots or a video for missing textures, noise, flicker and freezes.',
    View: GlitchesView,
  },
  {
    id: 'reports',
    tab: 'Reports',
    icon: 'ticket',
    title: 'Open a report',
    summary: 'Shows a comparison or a recording that the extension, the command line or a test exported.',
    View: ReportsView,
  },
  {
    id: 'page-demo',
    tab: 'Page demo',
    icon: 'wand',
    title: 'Blame a live page',
    summary: 'A page with four planted faults. Pixelblame names each element, and proves its fix by trying it.',
    View: PageDemo,
  },
  {
    id: 'game-demo',
    tab: 'Game demo',
    icon: 'play',
    title: 'Break a game',
    summary: 'A small WebGL game with real bugs to switch on, and the model that looks for them.',
    View: GameDemo,
  },
];
