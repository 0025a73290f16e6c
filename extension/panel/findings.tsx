import { createContext, type JSX } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import type { Finding } from '../../js/runtime/generated/protocol.ts';
import { CopyButton } from '../../js/ui/copy-button.tsx';
import { FindingCard, type Pointing } from '../../js/ui/finding-card.tsx';
import { Icon } from '../../js/ui/icon.tsx';
import { fixCss } from '../../js/ui/wording.ts';
import { isOpen, type ResultProps, ticketOf } from './run-export.ts';

/** Selects a node in Elements, in the views that live in DevTools. */
export const SelectInElements = createContext<((node: number) => void) | undefined>(undefined);

export function LiveFinding(props: ResultProps & { index: number }): JSX.Element {
  const { state, commands, result, index } = props;
  const finding = result.report.findings[index] as Finding;
  const select = useContext(SelectInElements);
  const previewed = state.previewed.includes(index);
  const open = isOpen(props, finding);

  const pointing: Pointing = {
    enter: (suspect = finding.suspects[0]) => commands.point({ index, suspect }),
    leave: () => commands.point({}),
    choose(suspect = finding.suspects[0]) {
      void commands.point({ index, suspect, reveal: true });
      if (suspect) select?.(suspect.node);
    },
  };

  return (
    <FindingCard
      report={result.report}
      index={index}
      crops={commands.crops}
      pointing={pointing}
      isNew={result.changes?.fresh.includes(index)}
    >
      <div class="row wrap finding-actions">
        {finding.patches.length > 0 && (
          <>
            <button
              type="button"
              class="quiet small"
              aria-pressed={previewed}
              title="Put the fix on the page until this panel closes"
              onClick={() => commands.preview(index, !previewed)}
            >
              <Icon name={previewed ? 'undo' : 'eye'} />
              {previewed ? 'Undo' : 'Preview'}
            </button>
            <CopyButton
              icon="copy"
              label="CSS"
              title="Copy as CSS"
              clipping={() => ({ 'text/plain': fixCss(finding) })}
            />
          </>
        )}
        <CopyButton icon="ticket" label="Ticket" title="Copy as a ticket" clipping={() => ticketOf(props, finding)} />
        <button
          type="button"
          class="quiet small"
          title={open ? 'Keep it quiet until it changes' : undefined}
          onClick={() => commands.accept(index, open)}
        >
          <Icon name={open ? 'check' : 'undo'} />
          {open ? 'Accept' : 'Reopen'}
        </button>
      </div>
    </FindingCard>
  );
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function Findings(props: ResultProps): JSX.Element {
  const { state, result } = props;
  const root = useRef<HTMLElement>(null);

  useEffect(() => {
    const card = root.current?.querySelector<HTMLElement>(`[data-index="${state.chosen?.index}"]`);
    card?.closest('details')?.setAttribute('open', '');
    card?.focus({ focusVisible: true });
  }, [state.chosen]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    // While the mockup lies over the page, the arrows nudge it.
    if (!step || state.overlay) return;
    event.preventDefault();
    const cards = [...(root.current?.querySelectorAll<HTMLElement>('.finding') ?? [])].filter((card) =>
      card.checkVisibility(),
    );
    cards[cards.findIndex((card) => card.contains(event.target as Node)) + step]?.focus();
  }

  const groupOf = (finding: Finding): string => (!isOpen(props, finding) ? 'Accepted' : finding.minor ? 'Minor' : '');
  const groups = Map.groupBy(result.report.findings.entries(), ([, finding]) => groupOf(finding));
  const list = (group: string): JSX.Element => (
    <ol class="findings">
      {groups.get(group)?.map(([index]) => (
        <LiveFinding key={index} {...props} index={index} />
      ))}
    </ol>
  );

  return (
    <section ref={root} class="stack" aria-label="Findings" onKeyDown={onKeyDown}>
      {groups.has('') && list('')}
      {['Minor', 'Accepted']
        .filter((group) => groups.has(group))
        .map((group) => (
          <details key={group}>
            <summary>
              {group} ({groups.get(group)?.length})
            </summary>
            {list(group)}
          </details>
        ))}
    </section>
  );
}
