import type { JSX } from 'preact';
import { Icon } from '../../js/ui/icon.tsx';
import { TOOLS } from './tools.ts';

export function Home(): JSX.Element {
  return (
    <div class="home">
      <header>
        <h1>Find what looks wrong, and why</h1>
        <p class="muted">
          Pixelblame compares a page with its mockup and names the element at fault. It checks canvas games for
          rendering glitches too. Here it runs with nothing installed.
        </p>
      </header>
      <ul class="tool-cards">
        {TOOLS.map(({ id, icon, title, summary }) => (
          <li key={id}>
            <a class="card stack" href={`#${id}`}>
              <Icon name={icon} />
              <h2>{title}</h2>
              <p class="muted">{summary}</p>
            </a>
          </li>
        ))}
        <li class="card stack elsewhere">
          <Icon name="target" />
          <h2>On your own pages</h2>
          <p class="muted">Naming elements takes the live page. Use the browser extension, or the npm package:</p>
          <pre>pixelblame compare localhost:3000 home.png</pre>
        </li>
      </ul>
    </div>
  );
}
