// LLVM's remarks at a step of a dump, in its own words.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Remark, RemarkKind } from "#core";
import type { Store } from "../../state/store";
import { counted, figure } from "../controls";
import { MOST_ROWS } from "./tables";

/** More would push the diff out of sight. */
const SHOWN_AT_FIRST = 4;

const KINDS: Record<RemarkKind, string> = { passed: "", missed: "missed", analysis: "analysis", unknown: "" };

interface Listed {
  remark: Remark;
  /** Among all of the function's. */
  index: number;
}

export function Remarks({ store }: { store: Store }): JSX.Element {
  const { notes, step } = store.decisions;
  const all = (notes.value?.remarks ?? []).map((remark, index) => ({ remark, index }));
  const here = all.filter(({ remark }) => remark.step === step.value);
  const [own, later] = [here.filter(({ remark }) => remark.own), here.filter(({ remark }) => !remark.own)];
  return (
    <>
      <RemarkList key={`own ${step.value}`} store={store} title="LLVM's remarks" list={own} />
      <RemarkList
        key={`later ${step.value}`}
        store={store}
        title="Remarks of the passes that follow"
        list={later}
      />
    </>
  );
}

function RemarkList({
  store,
  title,
  list,
}: {
  store: Store;
  title: string;
  list: Listed[];
}): JSX.Element | null {
  const most = useSignal(SHOWN_AT_FIRST);
  if (list.length === 0) return null;
  // One more takes no more room than the line that offers it.
  const shown = list.length === most.value + 1 ? list : list.slice(0, most.value);
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul class="remarks">
        {shown.map((listed, position) => (
          <Item store={store} {...listed} previous={shown[position - 1]?.remark} />
        ))}
      </ul>
      {shown.length < list.length && (
        <p class="note">
          … and {counted(list.length - shown.length, "more remark")}.{" "}
          <button class="link" onClick={() => (most.value += MOST_ROWS)}>
            Show more
          </button>
        </p>
      )}
    </section>
  );
}

function Item({ store, remark, index, previous }: Listed & { store: Store; previous?: Remark }): JSX.Element {
  const { kind, text, place, source, pass, own, count, certain } = remark;
  const facts = [own ? "" : pass, KINDS[kind], count > 1 ? `${figure(count)} times` : ""].filter(Boolean);
  return (
    <li class={kind}>
      <p>{text}</p>
      <small>
        {place && (
          <button
            class="link"
            title="Go to code from there"
            onClick={() => void store.decisions.showRemark(index)}
          >
            {place}
          </button>
        )}
        {facts.join(" · ")}
      </small>
      {source && source !== previous?.source && <code>{source}</code>}
      {!certain && <small>The dump leaves open whether this is about another function.</small>}
    </li>
  );
}
