// What the compiler is doing, over the picture: waiting for leave to download, downloading, or compiling.

import type { JSX } from "preact";
import type { Store } from "../../state/store";

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(0);
}

export function CompilerStatus({ store: { compilation, document } }: { store: Store }): JSX.Element | null {
  if (!compilation.isOffered) return null;
  const [asked, { loading, runs }] = [compilation.askedBytes.value, compilation.compiler];
  const cancel = <button onClick={() => compilation.cancel()}>Cancel</button>;
  if (asked !== undefined)
    return (
      <div class="working compiler asking" role="group" aria-label="Compiler">
        <div>
          This {document.lesson.value ? "lesson" : "program"} needs clang, which runs in this tab. It is a
          download of {megabytes(asked)} MB from this site, once.
        </div>
        <button class="primary" onClick={() => compilation.retry()}>
          Download and compile
        </button>
      </div>
    );
  const { arrived = 0, total = 0 } = loading.value ?? {};
  if (loading.value)
    return (
      <div key="loading" class="working compiler">
        {arrived < total
          ? `Downloading clang: ${megabytes(arrived)} of ${megabytes(total)} MB`
          : "Starting clang…"}
        {arrived < total && <progress aria-label="Download of the compiler" value={arrived} max={total} />}
        {cancel}
      </div>
    );
  return compilation.isPending.value || runs.value > 0 ? (
    <div key={document.source.value} class="working compiler compiling">
      Compiling… {cancel}
    </div>
  ) : null;
}
