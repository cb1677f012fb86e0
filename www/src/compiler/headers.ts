// The only headers that this clang has are WASI's. This makes them serve the other targets too.

import type { Program } from "./program";

const CORRECTIONS = "corrections";

/** WASI's take the sizes of pointers and of `long double` for granted. */
export const CORRECTED_HEADERS: [path: string, text: string][] = [
  [
    `${CORRECTIONS}/bits/alltypes.h`,
    `
#ifndef __DEFINED_int64_t
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __INTMAX_TYPE__ intmax_t;
typedef __UINTMAX_TYPE__ uintmax_t;
#define __DEFINED_int64_t
#define __DEFINED_uint64_t
#define __DEFINED_intmax_t
#define __DEFINED_uintmax_t
#endif
#include_next <bits/alltypes.h>
`,
  ],
  [
    `${CORRECTIONS}/bits/float.h`,
    `
#define FLT_EVAL_METHOD 0
#define LDBL_TRUE_MIN __LDBL_DENORM_MIN__
#define LDBL_MIN __LDBL_MIN__
#define LDBL_MAX __LDBL_MAX__
#define LDBL_EPSILON __LDBL_EPSILON__
#define LDBL_MANT_DIG __LDBL_MANT_DIG__
#define LDBL_MIN_EXP __LDBL_MIN_EXP__
#define LDBL_MAX_EXP __LDBL_MAX_EXP__
#define LDBL_DIG __LDBL_DIG__
#define LDBL_MIN_10_EXP __LDBL_MIN_10_EXP__
#define LDBL_MAX_10_EXP __LDBL_MAX_10_EXP__
#define DECIMAL_DIG __DECIMAL_DIG__
`,
  ],
  [
    `${CORRECTIONS}/bits/stdint.h`,
    `
#include_next <bits/stdint.h>
#undef INTPTR_MIN
#undef INTPTR_MAX
#undef UINTPTR_MAX
#undef PTRDIFF_MIN
#undef PTRDIFF_MAX
#undef SIZE_MAX
#define INTPTR_MAX __INTPTR_MAX__
#define INTPTR_MIN (-INTPTR_MAX - 1)
#define UINTPTR_MAX __UINTPTR_MAX__
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define PTRDIFF_MIN (-PTRDIFF_MAX - 1)
#define SIZE_MAX __SIZE_MAX__
`,
  ],
];

/** Without these, they refuse to declare what WASI lacks: signals, `clock` and `setjmp`. */
const DECLARE_ALL = [
  "-D_WASI_EMULATED_SIGNAL",
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
  "-D__wasm_exception_handling__",
];

export function headerFlags({ language, build }: Program): string[] {
  // For wasm32, clang finds them by itself.
  if (build.target === "wasm32") return DECLARE_ALL;
  const folders = [
    ...(language === "c++" ? ["/usr/include/c++/v1"] : []),
    CORRECTIONS,
    "/usr/include/wasm32-wasip1",
  ];
  return [...DECLARE_ALL, ...folders.flatMap((folder) => ["-isystem", folder])];
}
