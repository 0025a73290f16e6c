// The verdict, and what can be done with a run as a whole.
import type { JSX } from 'preact';
import type { Report } from '../../js/runtime/generated/protocol.ts';
import type { Changes } from '../../js/runtime/history.ts';
import { CopyButton } from '../../js/ui/copy-button.tsx';
import { Icon } from '../../js/ui/icon.tsx';
import { Verdict } from '../../js/ui/verdict.tsx';
import { fixCss, KINDS } from '../../js/ui/wording.ts';
import { Menu, MenuItem } from './menu.tsx';
import { FIRST_OVERLAY, OverlayControls } from './overlay-controls.tsx';
import { EXPORTS, exportRun, isOpen, type ResultProps } from './run-export.ts';

function SinceLastRun({ report, changes }: { report: Report; changes: Changes }): JSX.Element | null {
  const { fixed, fresh } = changes;
  if (fixed.length + report.findings.length === 0) return null;
  return (
    <div class="caveats changes small">
      <p>
        Since last time: {fixed.length} fixed, {fresh.length} new, {report.findings.length - fresh.length} still wrong
      </p>
      {fixed.length > 0 && (
        <details>
          <summary>What was fixed</summary>
          <ul>
            {fixed.map(({ selector, property, kind }, at) => (
              <li key={at}>
                <code>{selector}</code> {property ?? KINDS[kind].toLowerCase()}
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

export function Summary(props: ResultProps): JSX.Element {
  const { state, commands, result } = props;
  const { report, changes } = result;
  const open = report.findings.filter((finding) => isOpen(props, finding));
  const tried = open.filter(({ verified }) => verified !== undefined);
  const verified = tried.filter((finding) => finding.verified);
  const busy = state.activity !== undefined;
  return (
    <>
      <Verdict report={report} open={open}>
        {changes && <SinceLastRun report={report} changes={changes} />}
        {result.fixesTried && open.length > 0 && (
          <div class="caveats trials row small">
            <p class="grow">
              {tried.length > 0 ? `Fixes verified: ${verified.length} of ${tried.length}` : 'No CSS fix was found.'}
            </p>
            {verified.length > 0 && (
              <CopyButton
                icon="copy"
                label="CSS"
                title="Copy the verified fixes"
                clipping={() => ({ 'text/plain': verified.map(fixCss).join('\n') })}
              />
            )}
          </div>
        )}
      </Verdict>
      <div class="row actions">
        {open.length > 0 && report.method === 'default' && (
          <button
            type="button"
            disabled={busy}
            title="Try each fix in the live page, and take it off again"
            onClick={() => commands.compare({ fix: true })}
          >
            <Icon name="wand" />
            Try fixes
          </button>
        )}
        <button
          type="button"
          disabled={busy}
          aria-pressed={state.overlay !== undefined}
          title="Lay the mockup over the page"
          onClick={() => commands.setOverlay(state.overlay ? undefined : FIRST_OVERLAY)}
        >
          <Icon name="layers" />
          Overlay
        </button>
        <Menu icon="download" label="Export" text="Export" disabled={busy}>
          {EXPORTS.map((format) => (
            <MenuItem key={format.name} icon="ticket" onClick={() => exportRun(props, format)}>
              {format.name}
            </MenuItem>
          ))}
        </Menu>
      </div>
      {state.overlay && <OverlayControls {...props} overlay={state.overlay} fit={report.fit} />}
    </>
  );
}
