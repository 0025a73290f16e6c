import { type JSX, render } from 'preact';
import { Icon } from '../../js/ui/icon.tsx';
import { App } from './app.tsx';

/** Firefox's sidebar stays open beside tabs on which the icon was never clicked. */
function NoTab(): JSX.Element {
  return (
    <div class="view empty">
      <Icon name="target" />
      <h2>Not in use on this tab</h2>
      <p>Click the Pixelblame icon in the toolbar to give it access.</p>
    </div>
  );
}

const tab = new URLSearchParams(location.search).get('tab');
render(tab ? <App tabId={Number(tab)} /> : <NoTab />, document.body);
