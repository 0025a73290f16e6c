import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Icon, type IconName } from '../../js/ui/icon.tsx';

interface MenuProps {
  icon: IconName;
  label: string;
  /** Shown beside the icon. */
  text?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Menu({ icon, label, text, disabled, children }: MenuProps): JSX.Element {
  const id = useId();
  return (
    <>
      <button type="button" title={label} aria-label={label} disabled={disabled} popovertarget={id}>
        <Icon name={icon} />
        {text}
      </button>
      <div id={id} class="menu card" popover="auto">
        {children}
      </div>
    </>
  );
}

interface MenuItemProps {
  icon: IconName;
  onClick(): unknown;
  children: ComponentChildren;
}

export function MenuItem({ icon, onClick, children }: MenuItemProps): JSX.Element {
  function choose({ currentTarget }: { currentTarget: HTMLElement }): void {
    currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
    onClick();
  }
  return (
    <button type="button" class="quiet" onClick={choose}>
      <Icon name={icon} />
      {children}
    </button>
  );
}
