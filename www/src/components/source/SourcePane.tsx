// The user's source beside the picture: the editor of a program, or the files that IR was compiled from.

import { X } from "lucide-preact";
import type { JSX } from "preact";
import { languageOf } from "../../compiler/program";
import { addSources, compileSource, removeSource } from "../../sourceFiles";
import type { Store } from "../../state/store";
import { IconButton } from "../controls";
import { useAnswer } from "../useAnswer";
import { BuildControls } from "./BuildControls";
import { SourceText } from "./SourceText";

interface Props {
  store: Store;
}

export function SourcePane({ store }: Props): JSX.Element | null {
  const [program, file] = [store.document.program.value, store.lines.file.value];
  if (!file) return null;
  return (
    <section class="source-pane" aria-label="Source files">
      {program && <BuildControls store={store} program={program} />}
      {(!program || program.files) && <FileTabs store={store} />}
      {!program && <Misfit store={store} />}
      {store.compilation.result.value?.lacksModules && (
        <p class="source-note">
          This program is too large to be printed whole after each pass, so only the start has lines and
          weights.
        </p>
      )}
      <SourceText key={Boolean(program)} store={store} file={file} isEditable={Boolean(program)} />
      <Elsewhere store={store} />
    </section>
  );
}

function FileTabs({ store }: Props): JSX.Element {
  const [{ lines }, program] = [store, store.document.program.value];
  const file = lines.file.value;
  return (
    <div class="file-tabs">
      <div role="group" aria-label="Files">
        {lines.files.value.map(({ name }) => (
          <button aria-pressed={name === file?.name} onClick={() => lines.showFile(name)}>
            {name}
          </button>
        ))}
      </div>
      {file && !program && languageOf(file.name) && (
        <button
          class="link"
          title="Open it as a program, for the clang in this page"
          onClick={() => compileSource(store, file)}
        >
          Compile it here
        </button>
      )}
      {file && file.name !== program?.file && (
        <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => removeSource(store, file.name)} />
      )}
    </div>
  );
}

function Misfit({ store }: Props): JSX.Element | null {
  const [file, outline] = [store.lines.file.value, store.current.value?.outline];
  const fitness = useAnswer(store, (api) => outline && file && api.sourceFitness([file]), [
    outline,
    file,
  ])?.[0];
  if (!file || fitness === undefined || fitness === "matches") return null;
  return fitness === "unnamed" ? (
    <p class="source-note">
      No line table in this IR names {file.name}. That needs -g, and in a dump -print-module-scope.
    </p>
  ) : (
    <p class="source-note">
      This is not the {file.name} that the IR was compiled from: its checksum differs.{" "}
      <button class="link" onClick={() => addSources(store, [{ ...file, isTrusted: true }], true)}>
        Use it anyway
      </button>
    </p>
  );
}

/** Leads to the function that has the selected line, if the one on show does not. */
function Elsewhere({ store }: Props): JSX.Element | null {
  const { lines, survey } = store;
  const [place, mapped, code] = [lines.sought.value, lines.mapped.value, lines.selectedLine.value];
  const isHere = Boolean(code?.after.blocks.length);
  const asked = place && mapped && !isHere && store.view.veil.value === "nothing" ? place : undefined;
  const found = useAnswer(
    store,
    (api) =>
      asked &&
      api.search(store.view.step(), `${asked.file}:${asked.line}`).then((hits) => ({ ...hits, asked })),
    [asked, mapped],
  );
  if (!found || found.asked !== asked || found.elsewhere === undefined) return null;
  return (
    <button class="elsewhere" onClick={() => void lines.visit(found.asked, true)}>
      Line {found.asked.line} is in{" "}
      <code>{survey.demangled.value.get(found.elsewhere) ?? found.elsewhere}</code>: show it
    </button>
  );
}
