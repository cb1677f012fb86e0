// Colours for IR and machine code, in the graph, the diff and the editor alike. It only colours: the core does the reading.

export type TokenKind =
  "comment" | "label" | "value" | "global" | "meta" | "string" | "number" | "type" | "opcode" | "word";

export interface Token {
  text: string;
  kind?: TokenKind;
}

const NAME = String.raw`(?:"[^"]*"?|[-\w$.…]+)`;
const OPCODES = `ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable f?add f?sub
  f?mul [usf]div [usf]rem fneg shl [la]shr and or xor trunc [zs]ext fptrunc fpext fpto[us]i [us]itofp ptrtoint ptrtoaddr
  inttoptr bitcast addrspacecast alloca load store fence cmpxchg atomicrmw getelementptr [if]cmp phi select freeze call
  va_arg (?:extract|insert)(?:element|value) shufflevector landingpad catchpad cleanuppad define declare`;

/** Any target's has a capital, and comes first but for results and flags. */
const MACHINE_OPCODE = String.raw`(?=[a-z\d]*[A-Z])(?<=(?:^\s*|= )(?:[a-z-]+ ){0,8})\w+`;

const RULES: [TokenKind, string][] = [
  ["comment", ";.*"],
  ["label", `^${NAME}:`],
  ["value", `[%$]${NAME}`],
  ["global", `@${NAME}`],
  ["meta", String.raw`[!#][-\w$.]+`],
  ["string", `"[^"]*"?`],
  ["number", String.raw`-?\d[\w.+-]*|(?:true|false|null|undef|poison|zeroinitializer)\b`],
  ["type", String.raw`(?:i\d+|ptr|void|label|half|bfloat|float|double|fp128|token|metadata)\b`],
  ["opcode", String.raw`(?:${OPCODES.split(/\s+/).join("|")})\b|${MACHINE_OPCODE}`],
  ["word", String.raw`[a-zA-Z_][\w.]*`],
];
export const TOKEN_KINDS = RULES.map(([kind]) => kind);
const TOKEN = new RegExp(RULES.map(([, pattern]) => `(${pattern})`).join("|") + String.raw`|\s+|[^]`, "y");

/** The token that starts at `position` of one line. */
export function tokenAt(line: string, position: number): Token {
  TOKEN.lastIndex = position;
  const match: (string | undefined)[] = TOKEN.exec(line) ?? [];
  return { text: match[0] ?? "", kind: RULES.find((_, index) => match[index + 1] !== undefined)?.[0] };
}

/** These have the colour of the text around them. */
const QUIET: (TokenKind | undefined)[] = [undefined, "type", "word", "meta", "comment"];

/** What is quiet comes joined and without a kind, to keep the elements few. */
export function tokens(line: string): Token[] {
  const found: Token[] = [];
  for (let position = 0; position < line.length;) {
    const token = tokenAt(line, position);
    const last = found.at(-1);
    if (!QUIET.includes(token.kind)) found.push(token);
    else if (last && !last.kind) last.text += token.text;
    else found.push({ text: token.text });
    position += token.text.length;
  }
  return found;
}

/** Splits a sentence into prose (at even indices) and IR names. A name does not take the full stop. */
export function splitAtNames(sentence: string): string[] {
  return sentence.split(/([%@](?:"[^"]*"|[-\w$.]*[-\w$]))/);
}
