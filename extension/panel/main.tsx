import { render } from 'preact';
import { App } from './app.tsx';

render(<App tabId={Number(new URLSearchParams(location.search).get('tab'))} />, document.body);
