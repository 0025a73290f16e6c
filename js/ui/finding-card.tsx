import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CssRect, Finding, Report, Suspect } from '../runtime/generated/protocol.ts';
import { CropPair, type Crops, framed } from './crops.tsx';
import { Icon } from './icon.tsx';
import { fixRules, fullSelector, KINDS, origin } from './wording.ts';

/** How a live view answers the pointer and the keyboard. */
export interface Pointing {
  /** The user is on the finding, or on one of its suspects. */
  enter(suspect?: Suspect): void;
  leave(): void;
  choose(suspect?: Suspect): void;
}

interface FindingCardProps {
  report: Report;
  index: number;
  crops: Crops | ((area: CssRect) => Promise<Crops>);
  pointing?: Pointing;
  isNew?: boolean;
  /** Buttons. */
  children?: ComponentChildren;
}

const SUSPECTS_SHOWN = 3;

/** The part of the page that a finding's crops show. */
export const cropArea = (report: Report, finding: Finding): CssRect => framed(finding.areas[0] as CssRect, report.page);

function Suspects({ suspects, pointing }: { suspects: Suspect[]; pointing?: Pointing }): JSX.Element {
  const [all, setAll] = useState(!pointing);
  const shown = all || suspects.length <= SUSPECTS_SHOWN + 1 ? suspects : suspects.slice(0, SUSPECTS_SHOWN);
  return (
    <div>
      <p class="caption">Suspects</p>
      <ol class="suspects">
        {shown.map((suspect, rank) => (
          <li key={suspect.node}>
            <button
              type="button"
              class="quiet suspect"
              title={`${fullSelector(suspect)}\n${suspect.xpath}`}
              onMouseEnter={() => pointing?.enter(suspect)}
              onMouseLeave={() => pointing?.enter()}
              onFocus={() => pointing?.enter(suspect)}
              onClick={() => pointing?.choose(suspect)}
            >
              <span class="rank">{rank + 1}</span>
              <code class="one-line">{pointing ? suspect.label : fullSelector(suspect)}</code>
              <span class="one-line small">{suspect.text}</span>
            </button>
          </li>
        ))}
        {shown !== suspects && (
          <li>
            <button type="button" class="quiet small" onClick={() => setAll(true)}>
              Show {suspects.length - shown.length} more
            </button>
          </li>
        )}
      </ol>
    </div>
  );
}

function Fix({ finding }: { finding: Finding }): JSX.Element {
  const { verified, source } = finding;
  return (
    <div class="fix stack">
      <p class="row">
        <span class="caption grow">Fix</span>
        <span class={`tag ${verified ? 'good' : verified === false ? 'warn' : ''}`}>
          {verified && <Icon name="check" />}
          {verified ? 'Verified' : verified === false ? 'Not verified' : 'Not tried yet'}
        </span>
      </p>
      <pre>{fixRules(finding)}</pre>
      {source && (
        <p class="muted small" title={source.stylesheet}>
          {origin({ ...source, stylesheet: source.stylesheet?.split('?')[0]?.split('/').at(-1) })}
        </p>
      )}
    </div>
  );
}

export function FindingCard({ report, index, crops, pointing, isNew, children }: FindingCardProps): JSX.Element {
  const finding = report.findings[index] as Finding;
  const isControl = (event: Event): boolean => (event.target as Element).closest('button, pre') !== null;
  return (
    <li
      class={`finding card stack ${finding.minor ? 'minor' : ''}`}
      data-index={index}
      tabIndex={pointing && 0}
      onMouseEnter={() => pointing?.enter()}
      onMouseLeave={pointing?.leave}
      onFocus={(event) => event.target === event.currentTarget && pointing?.enter()}
      onFocusOut={pointing?.leave}
      onClick={(event) => isControl(event) || getSelection()?.type === 'Range' || pointing?.choose()}
      onKeyDown={(event) => event.key === 'Enter' && !isControl(event) && pointing?.choose()}
    >
      <header class="row">
        <span class="number">{index + 1}</span>
        <h3 class="grow one-line" title={finding.selector}>
          <code>{finding.selector}</code>
        </h3>
        {isNew && <span class="tag bad">New</span>}
        <span class="tag">{KINDS[finding.kind]}</span>
      </header>
      <p class="message">{finding.message}</p>
      <CropPair area={cropArea(report, finding)} actual={finding.actual} expected={finding.expected} crops={crops} />
      {finding.suspects.length > 0 && <Suspects suspects={finding.suspects} pointing={pointing} />}
      {finding.patches.length > 0 && <Fix finding={finding} />}
      {children}
    </li>
  );
}
