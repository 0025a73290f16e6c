import '../../js/ui/theme.css';
import '../../js/ui/report.css';
import '../../js/game/game.css';
import '../../js/watch/views/watch.css';
import './site.css';
import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Home } from './home.tsx';
import { TOOLS } from './tools.ts';

function useFragment(): string {
  const [fragment, setFragment] = useState(location.hash.slice(1));
  useEffect(() => {
    // A timeline's links lead to events within the tool that shows it.
    const follow = (): void => void (location.hash.startsWith('#event-') || setFragment(location.hash.slice(1)));
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return fragment;
}

function Site(): JSX.Element {
  const fragment = useFragment();
  const current = TOOLS.find(({ id }) => id === fragment);
  useEffect(() => {
    document.title = current ? `${current.title} · Pixelblame` : 'Pixelblame';
    scrollTo(0, 0);
  }, [current]);

  return (
    <>
      <header class="site-bar">
        <a class="brand row" href="#home">
          <img src="icon.svg" alt="" width={24} height={24} />
          Pixelblame
        </a>
        <nav aria-label="Tools">
          {TOOLS.map((tool) => (
            <a key={tool.id} href={`#${tool.id}`} aria-current={tool === current ? 'page' : undefined}>
              {tool.tab}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {!current && <Home />}
        {/* Hidden and not removed, so that a result outlasts a look at another tool. */}
        {TOOLS.map(({ id, title, summary, View }) => (
          <section key={id} class="tool stack" aria-label={title} hidden={id !== fragment}>
            <header>
              <h1>{title}</h1>
              <p class="muted">{summary}</p>
            </header>
            <View shown={id === fragment} />
          </section>
        ))}
      </main>
      <footer class="muted small">Everything runs in this page. No file that you open leaves your computer.</footer>
    </>
  );
}

document.querySelector('noscript')?.remove();
render(<Site />, document.body);
