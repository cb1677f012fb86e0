// Control flow that libraries seldom have: computed gotos, loops with two entries, asm goto and setjmp.
#include <setjmp.h>
#include <stdio.h>

#define APART __attribute__((noinline))

APART long evaluate(const unsigned char *code, long value) {
  static const void *const handlers[] = {&&halt, &&triple, &&halve, &&repeat};
  const unsigned char *start = code;
  int repeats = 5;
  goto *handlers[*code++];
triple:
  value = 3 * value + 1;
  goto *handlers[*code++];
halve:
  value /= 2;
  goto *handlers[*code++];
repeat:
  if (repeats--) code = start;
  goto *handlers[*code++];
halt:
  return value;
}

APART int count_words(const char *text, int starts_inside) {
  int words = 0;
  if (starts_inside) goto inside;
between:
  while (*text == ' ') text++;
  if (!*text) return words;
  words++;
inside:
  while (*text && *text != ' ') text++;
  goto between;
}

APART unsigned checksum(const char *bytes, int length) {
  unsigned sum = 0;
  switch (length % 3) {
    while (length > 0) {
    case 0: sum = 31 * sum + bytes[--length];
    case 2: sum ^= bytes[--length] << 4;
    case 1: sum += bytes[--length];
    }
  }
  return sum;
}

APART int find_pair(const char *text, int wanted) {
  for (int i = 0; text[i]; i++) {
    for (int j = 0; j < i; j++) {
      if (__builtin_expect(text[j] == ' ', 0)) continue;
      if (text[i] + text[j] == wanted) return 100 * i + j;
    }
  }
  return -1;
}

#ifdef WITH_ESCAPES
int patched(int value) {
  for (int i = 0; i < value; i++) {
    asm goto("" : : "r"(i) : : slow, done);
    value -= 2;
  slow:
    value--;
  }
done:
  return value;
}
#endif

static jmp_buf escape;

APART int descend(int depth) {
  if (depth > 6) longjmp(escape, 1);
  return depth + descend(depth + 2);
}

int main(int argc, char **argv) {
  static const unsigned char code[] = {1, 2, 1, 3, 2, 0};
  const char *text = "one  two three and four";
  printf("%ld %d %d\n", evaluate(code, argc + 6), count_words(text, argc), count_words(text, argc - 1));
  for (int length = argc; length < 9; length++) printf("%u %d\n", checksum(text, length), find_pair(text, 215 + length));
#ifdef WITH_ESCAPES
  if (!setjmp(escape)) descend(argc);
#endif
  return 0;
}
