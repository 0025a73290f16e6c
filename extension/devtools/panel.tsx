import { render } from 'preact';
import { App } from '../panel/app.tsx';
import { SelectInElements } from '../panel/findings.tsx';
import { followTheme, selectInElements, tabId } from './inspected.ts';

followTheme();
render(
  <SelectInElements.Provider value={selectInElements}>
    <App tabId={tabId} />
  </SelectInElements.Provider>,
  document.body,
);
