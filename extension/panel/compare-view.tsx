import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useFileIntake } from '../../js/ui/file-intake.ts';
import { Icon } from '../../js/ui/icon.tsx';
import { FailureNotice, Remark } from '../../js/ui/notice.tsx';
import { Findings } from './findings.tsx';
import { MockupBar } from './mockup-bar.tsx';
import { Progress } from './progress.tsx';
import { SettingsForm } from './settings-form.tsx';
import { Summary } from './summary.tsx';
import { type SessionProps, useSession } from './use-session.ts';
import { Welcome } from './welcome.tsx';

function Idle(): JSX.Element {
  return (
    <div class="empty">
      <Icon name="target" />
      <h2>Ready to compare</h2>
      <p>The window takes the mockup's width for a moment, and is then put back.</p>
    </div>
  );
}

function Comparison({ state, commands }: SessionProps): JSX.Element {
  const session = { state, commands };
  const { activity, failure, remark, result, mockupId, page } = state;
  const [configuring, setConfiguring] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);

  const take = (file: File): void =>
    void (/\.json$/i.test(file.name) ? commands.importMockups(file) : commands.addMockup(file, file.name));
  const dragging = useFileIntake(root, take);
  const browse = (): void => input.current?.click();
  const toggleSettings = (): void => setConfiguring(!configuring);

  function onChosen({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const [file] = currentTarget.files ?? [];
    if (file) take(file);
    // Or choosing the same file again, newly exported, would do nothing.
    currentTarget.value = '';
  }

  const notices = (
    <>
      {failure && (
        <FailureNotice failure={failure} onDismiss={page ? () => commands.dismiss() : undefined}>
          {!page && failure.code === 'unreachable' && (
            <p>
              <button type="button" onClick={() => commands.reconnect()}>
                Try again
              </button>
            </p>
          )}
        </FailureNotice>
      )}
      {remark && <Remark onDismiss={() => commands.dismiss()}>{remark}</Remark>}
    </>
  );

  return (
    <div ref={root} class={`compare ${mockupId ? 'columns' : ''}`} aria-busy={activity !== undefined}>
      <input ref={input} id="mockup-file" type="file" accept="image/*,.json" hidden onChange={onChosen} />
      <div class="stack">
        {mockupId && <MockupBar {...session} browse={browse} configuring={configuring} onConfigure={toggleSettings} />}
        {activity && <Progress activity={activity} onCancel={() => commands.cancel()} />}
        {notices}
        {!mockupId && !activity && (
          <Welcome {...session} browse={browse} configuring={configuring} onConfigure={toggleSettings} />
        )}
        {configuring && <SettingsForm {...session} />}
        {result && <Summary {...session} result={result} />}
      </div>
      {result && <Findings key={result.id} {...session} result={result} />}
      {mockupId && !result && !activity && !failure && <Idle />}
      {dragging && (
        <div class="drop-cover empty">
          <Icon name="picture" />
          <h2>Drop to compare</h2>
        </div>
      )}
    </div>
  );
}

export function CompareView({ tabId }: { tabId: number }): JSX.Element | null {
  const session = useSession(tabId);
  return session ? <Comparison {...session} /> : null;
}
