// The pane in Elements: the mockup against the page, for whichever node is selected.
import '../../js/ui/theme.css';
import '../../js/ui/report.css';
import '../panel/panel.css';
import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { CropPair, framed } from '../../js/ui/crops.tsx';
import { Icon } from '../../js/ui/icon.tsx';
import { FailureNotice } from '../../js/ui/notice.tsx';
import type { Inspected } from '../content/findings.ts';
import { LiveFinding, SelectInElements } from '../panel/findings.tsx';
import { Progress } from '../panel/progress.tsx';
import type { ResultProps } from '../panel/run-export.ts';
import { useSession } from '../panel/use-session.ts';
import { followTheme, inspectSelected, selectInElements, tabId } from './inspected.ts';

function Empty({ heading, text }: { heading: string; text: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon name="picture" />
      <h2>{heading}</h2>
      <p>{text}</p>
    </div>
  );
}

function SelectedNode(props: ResultProps): JSX.Element {
  const [inspected, setInspected] = useState<Inspected>();

  useEffect(() => {
    const { onSelectionChanged } = chrome.devtools.panels.elements;
    const update = (): void => void inspectSelected().then(setInspected);
    update();
    onSelectionChanged.addListener(update);
    return () => onSelectionChanged.removeListener(update);
  }, []);

  if (!inspected || inspected.area.width * inspected.area.height === 0) {
    return <Empty heading="Nothing to show here" text="This node had no box on the page when it was compared." />;
  }
  const area = framed(inspected.area, props.result.report.page);
  return (
    <>
      <section class="card stack selected" aria-label="Selected element">
        <CropPair key={JSON.stringify(area)} area={area} crops={props.commands.crops} />
        {inspected.findings.length === 0 && <p class="muted">No finding names this element.</p>}
      </section>
      <ol class="findings">
        {inspected.findings.map((index) => (
          <LiveFinding key={index} {...props} index={index} />
        ))}
      </ol>
    </>
  );
}

function Sidebar(): JSX.Element | null {
  const session = useSession(tabId);
  if (!session) return null;
  const { result, activity, failure } = session.state;
  if (activity) return <Progress activity={activity} onCancel={() => session.commands.cancel()} />;
  if (result) return <SelectedNode key={result.id} {...session} result={result} />;
  if (failure) return <FailureNotice failure={failure} />;
  return (
    <Empty
      heading="No comparison yet"
      text="Give the Pixelblame panel a mockup, then select any element to see it against the design."
    />
  );
}

followTheme();
render(
  <SelectInElements.Provider value={selectInElements}>
    <div class="view stack">
      <Sidebar />
    </div>
  </SelectInElements.Provider>,
  document.body,
);
