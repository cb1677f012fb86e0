// Signs of machine code in a text. They only say which module to load, or that a paste is code: the core reads it.

const SIGN = /# Machine code for function |^[ \t>]*(?:body: *\||bb\.\d+\b.*:$)/m;

export function mayBeMachineCode(text: string): boolean {
  return SIGN.test(text);
}
