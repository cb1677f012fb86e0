// A field to type in, above a list to pick from by arrow keys or by click.

import { useSignal, type Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props<T> {
  label: string;
  query: Signal<string>;
  items: T[];
  /** Between the field and the list. */
  children: ComponentChildren;
  view: (item: T) => ComponentChildren;
  onPick: (item: T) => void;
  /** The items are those of an earlier query, so Enter waits for the next. */
  isStale?: boolean;
  /** The position of the item to start at, and of the one to offer after typing. Below 0, the first. */
  first?: number;
  likeliest?: number;
  /** Items in a row with one group stand under its heading. */
  groupOf?: (item: T) => string;
  heading?: (group: string) => ComponentChildren;
}

export function Palette<T>(props: Props<T>): JSX.Element {
  const {
    label,
    query,
    items,
    children,
    view,
    onPick,
    isStale,
    first = 0,
    likeliest = 0,
    groupOf,
    heading,
  } = props;
  const [cursor, isEntered, id] = [useSignal<number | undefined>(first), useSignal(false), useId()];
  const [field, list] = [useRef<HTMLInputElement>(null), useRef<HTMLUListElement>(null)];
  const active = Math.min(Math.max(0, cursor.value ?? likeliest), items.length - 1);
  // It may be fetched after its dialog has opened.
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(
    () => list.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" }),
    [active, items.length],
  );
  useLayoutEffect(() => {
    if (!isEntered.value || isStale) return;
    isEntered.value = false;
    if (items[active]) onPick(items[active]);
  }, [isEntered.value, isStale]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") isEntered.value = true;
    else if (event.key === "ArrowDown" || event.key === "ArrowUp")
      cursor.value = Math.max(0, active + (event.key === "ArrowUp" ? -1 : 1));
    else return;
    event.preventDefault();
  };
  const groups = groupOf ? items.map(groupOf) : [];
  return (
    <>
      <input
        ref={field}
        type="text"
        role="combobox"
        aria-label={label}
        placeholder={label}
        aria-expanded={items.length > 0}
        aria-controls={id}
        aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
        spellcheck={false}
        value={query.value}
        onInput={({ currentTarget }) => ([query.value, cursor.value] = [currentTarget.value, undefined])}
        onKeyDown={onKeyDown}
      />
      {children}
      <ul
        class="palette"
        role="listbox"
        aria-label="Matches"
        id={id}
        ref={list}
        tabIndex={-1}
        hidden={items.length === 0}
      >
        {items.map((item, index) => (
          <>
            {groupOf && groups[index] !== groups[index - 1] && (
              <li class="heading" role="presentation">
                {heading?.(groupOf(item))}
              </li>
            )}
            <li
              role="option"
              id={`${id}-${index}`}
              aria-selected={index === active}
              onClick={() => onPick(item)}
            >
              {view(item)}
            </li>
          </>
        ))}
      </ul>
    </>
  );
}
