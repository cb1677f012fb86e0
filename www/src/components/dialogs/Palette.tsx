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
}

export function Palette<T>({ label, query, items, children, view, onPick, isStale }: Props<T>): JSX.Element {
  const [cursor, isEntered, id, list] = [
    useSignal(0),
    useSignal(false),
    useId(),
    useRef<HTMLUListElement>(null),
  ];
  const active = Math.min(cursor.value, items.length - 1);
  useLayoutEffect(() => list.current?.children[active]?.scrollIntoView({ block: "nearest" }), [active]);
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
  return (
    <>
      <input
        type="text"
        role="combobox"
        aria-label={label}
        placeholder={label}
        aria-expanded={items.length > 0}
        aria-controls={id}
        aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
        spellcheck={false}
        value={query.value}
        onInput={({ currentTarget }) => ([query.value, cursor.value] = [currentTarget.value, 0])}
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
          <li
            role="option"
            id={`${id}-${index}`}
            aria-selected={index === active}
            onClick={() => onPick(item)}
          >
            {view(item)}
          </li>
        ))}
      </ul>
    </>
  );
}
