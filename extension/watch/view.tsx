// Watch's part of the Game view.
import '../../js/watch/views/watch.css';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import { download } from '../../js/ui/download.ts';
import { Icon } from '../../js/ui/icon.tsx';
import { FailureNotice } from '../../js/ui/notice.tsx';
import { counted } from '../../js/ui/wording.ts';
import type { Recording } from '../../js/watch/recording.ts';
import { recordingHtml } from '../../js/watch/views/html.tsx';
import { Facts, RecordingView } from '../../js/watch/views/recording-view.tsx';
import { Menu, MenuItem } from '../panel/menu.tsx';
import type { Watch } from './use-watch.ts';

const ACTIVITY = {
  looking: 'Looking for the game…',
  watching: 'Watching. This panel may be closed.',
  stopping: 'Saving the last clips…',
};

interface WatchButtonProps {
  watch: Watch | undefined;
  picked: CssRect | undefined;
  onStart(): void;
}

export function WatchButton({ watch, picked, onStart }: WatchButtonProps): JSX.Element {
  const status = watch?.state.status;
  const isOn = status === 'looking' || status === 'watching';
  function toggle(): void {
    if (!isOn) onStart();
    void (isOn ? watch?.commands.stop() : watch?.commands.start(picked));
  }
  return (
    <button
      type="button"
      class="watch-button"
      aria-pressed={isOn}
      disabled={!watch || status === 'stopping'}
      onClick={toggle}
    >
      <Icon name={isOn ? 'stop' : 'eye'} />
      {isOn ? 'Stop' : 'Watch'}
    </button>
  );
}

function MarkButton({ commands }: Watch): JSX.Element {
  const [shortcut, setShortcut] = useState<string>();
  useEffect(() => {
    // DevTools has no `commands`.
    void chrome.commands?.getAll().then((all) => setShortcut(all.find(({ name }) => name === 'mark')?.shortcut));
  }, []);
  return (
    <button
      type="button"
      aria-label="Mark"
      title="Keep a clip of something that was missed"
      onClick={() => commands.mark()}
    >
      <Icon name="flag" />
      Mark
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}

function AccessOffer({ origin, commands }: { origin: string } & Pick<Watch, 'commands'>): JSX.Element {
  const { protocol, hostname } = new URL(origin);
  async function ask(): Promise<void> {
    if (await chrome.permissions.request({ origins: [`${protocol}//${hostname}/*`] })) await commands.reconnect();
  }
  return (
    <div class="card notice" role="status">
      <Icon name="info" />
      <div class="stack grow">
        <p>With access to {hostname}, where the game runs, every frame is checked and its errors are noted.</p>
        <div class="row">
          <button type="button" onClick={ask}>
            Allow access
          </button>
        </div>
      </div>
    </div>
  );
}

function Actions({ recording, state, commands }: { recording: Recording } & Watch): JSX.Element {
  const name = `pixelblame-${new URL(recording.url).hostname || 'game'}-${recording.startedAt.replace(/\..*|:/g, '')}`;
  const save = (suffix: string, type: string, text: string) =>
    download(`${name}.${suffix}`, new Blob([text], { type }));
  return (
    <>
      <div class="row wrap">
        {state.status === 'watching' && <MarkButton state={state} commands={commands} />}
        <span class="grow" />
        <Menu icon="download" label="Export the recording" text="Export">
          <MenuItem icon="ticket" onClick={() => save('html', 'text/html', recordingHtml(recording))}>
            HTML with clips
          </MenuItem>
          <MenuItem icon="download" onClick={() => save('json', 'application/json', JSON.stringify(recording))}>
            JSON with clips
          </MenuItem>
        </Menu>
        <Menu icon="more" label="More for this recording">
          <MenuItem icon="undo" onClick={() => commands.forgetIntended()}>
            Forget what is intended in this game
          </MenuItem>
          {state.status === 'idle' && (
            <MenuItem icon="trash" onClick={() => commands.remove()}>
              Delete this recording
            </MenuItem>
          )}
        </Menu>
      </div>
      <details>
        <summary>Browser and GPU</summary>
        <Facts recording={recording} />
      </details>
    </>
  );
}

function Earlier({ state: { stored, recordingId }, commands }: Watch): JSX.Element | null {
  const others = stored.filter(({ id }) => id !== recordingId);
  if (others.length === 0) return null;
  return (
    <details class="earlier">
      <summary>{counted(others.length, 'earlier recording')}</summary>
      {others.map(({ id, url, startedAt, events }) => (
        <button key={id} type="button" class="quiet" title={url} onClick={() => commands.show(id)}>
          <span class="grow one-line">{url.replace(/^\w+:\/\//, '')}</span>
          <span class="small">
            {new Date(startedAt).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' })}
          </span>
          <span class="tag">{counted(events, 'event')}</span>
        </button>
      ))}
    </details>
  );
}

/** Shows its children while there is nothing of its own to show. */
export function WatchSection({ watch, children }: { watch?: Watch; children: ComponentChildren }): JSX.Element {
  if (!watch) return <>{children}</>;
  const { state, commands } = watch;
  const { status, failure, closedOrigin, recording, recordingId } = state;
  return (
    <>
      {status !== 'idle' && (
        <p class="row muted small watch-status" data-status={status} role="status">
          {ACTIVITY[status]}
        </p>
      )}
      {failure && <FailureNotice failure={failure} onDismiss={() => commands.dismiss()} />}
      {closedOrigin && chrome.permissions && <AccessOffer origin={closedOrigin} commands={commands} />}
      {recording ? (
        <RecordingView
          key={recordingId}
          recording={recording}
          latestFirst
          onIntended={({ look }, intended) => commands.setIntended(look, intended)}
        >
          <Actions recording={recording} {...watch} />
        </RecordingView>
      ) : (
        status === 'idle' && children
      )}
      {status === 'idle' && <Earlier {...watch} />}
    </>
  );
}
