// How a compiler puts a profile's counts into the IR that it prints.

import type { JSX } from "preact";
import type { Store } from "../../state/store";

const OTHERS = [
  ["A front-end profile", "clang -O2 -g -fprofile-instr-use=p.profdata \\\n  -S -emit-llvm f.c"],
  ["A sample profile", "clang -O2 -g -fprofile-sample-use=p.afdo \\\n  -S -emit-llvm f.c"],
  ["Rust", "rustc -O -Cdebuginfo=1 --emit=llvm-ir \\\n  -Cprofile-use=$PWD/p.profdata f.rs"],
];

export function Recipes(): JSX.Element {
  return (
    <>
      <p>Let your compiler apply its profile, and open the IR alone:</p>
      <pre tabIndex={0}>{"clang -O2 -g -fprofile-use=p.profdata \\\n  -S -emit-llvm f.c"}</pre>
      <details class="recipes">
        <summary>Other kinds of profile, and rustc</summary>
        {OTHERS.map(([kind, command]) => (
          <>
            <p>{kind}:</p>
            <pre tabIndex={0}>{command}</pre>
          </>
        ))}
      </details>
    </>
  );
}

export function OwnCounts({ store: { workbench } }: { store: Store }): JSX.Element {
  return (
    <p class="own-counts">
      This IR has a profile's counts in it, and needs no other file. See{" "}
      <button class="link" onClick={() => workbench.chooseTab("hot")}>
        what is hot
      </button>
      , or{" "}
      <button class="link" onClick={() => workbench.chooseTab("audit")}>
        which pass harms them
      </button>
      .
    </p>
  );
}
