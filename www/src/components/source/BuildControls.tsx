// What clang is told: the language, the level, the target and any flags.

import type { JSX } from "preact";
import { LEVELS, type Build, type Language, type Program } from "../../compiler/program";
import type { Store } from "../../state/store";

const LANGUAGES: [Language, string][] = [
  ["c", "C"],
  ["c++", "C++"],
];
const TARGETS: [Build["target"], string][] = [
  ["x86-64", "x86-64, generic costs"],
  ["aarch64", "AArch64, generic costs"],
  ["wasm32", "wasm32, its own costs"],
];
const ABOUT_TARGETS =
  "This clang has only the wasm32 back end. For x86-64 and AArch64 it has their types and calls, but optimises with LLVM's generic costs, so it vectorises and unrolls less than a native clang.";

export function BuildControls({
  store: { programs },
  program,
}: {
  store: Store;
  program: Program;
}): JSX.Element {
  const { level, target, flags } = program.build;
  return (
    <div class="build" role="group" aria-label="Compiler">
      <Choice
        label="Language"
        options={LANGUAGES}
        value={program.language}
        onChange={(language) => programs.change({ language })}
      />
      <Choice
        label="Optimisation"
        options={LEVELS.map((each) => [each, `-${each}`])}
        value={level}
        onChange={(level) => programs.setBuild({ level })}
      />
      <Choice
        label="Target"
        title={ABOUT_TARGETS}
        options={TARGETS}
        value={target}
        onChange={(target) => programs.setBuild({ target })}
      />
      <input
        type="text"
        key={flags}
        aria-label="Compiler flags"
        placeholder="More flags"
        title={flags}
        defaultValue={flags}
        spellcheck={false}
        onChange={({ currentTarget }) => programs.setBuild({ flags: currentTarget.value.trim() })}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      />
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  title?: string;
  options: [value: T, text: string][];
  value: T;
  onChange: (value: T) => void;
}

function Choice<T extends string>({ label, title, options, value, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <select
      aria-label={label}
      title={title}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as T)}
    >
      {options.map(([option, text]) => (
        <option value={option}>{text}</option>
      ))}
    </select>
  );
}
