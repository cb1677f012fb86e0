#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

typedef int Lanes __attribute__((vector_size(16)));
struct Box { long sides[3]; double weight; };

APART struct Box grown(struct Box box, int by) {
  for (int i = 0; i < 3; i++) box.sides[i] += by;
  box.weight *= 1.5;
  return box;
}

APART Lanes mixed(Lanes a, Lanes b) { return __builtin_shufflevector(a * b, a > b, 3, 0, 5, 6); }

APART double mean(int count, ...) {
  va_list rest;
  va_start(rest, count);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += va_arg(rest, double);
  va_end(rest);
  return sum / count;
}

APART int twice(int x) { return 2 * x; }
APART int ones(int x) { return __builtin_popcount(x); }
int (*steps[])(int) = {twice, ones};

int main(int argc, char **argv) {
  struct Box small = {{1, 2, argc}, 0.1}, large = grown(small, 10);
  printf("%ld %ld %.3f %g\n", small.sides[2], large.sides[2], large.weight, mean(3, 1.0, 2.0, 4.5));
  Lanes lanes = mixed((Lanes){1, 9, 3, argc}, (Lanes){5, 6, 7, 8});
  printf("%d|%-4d|%+04d|%x\n", lanes[0], lanes[1], lanes[2], lanes[3]);
  unsigned __int128 wide = (unsigned __int128)0xfedcba9876543210 * (0x123456789 + argc);
  printf("%llx %016llx %Le\n", (unsigned long long)(wide >> 64), (unsigned long long)wide, 1.0L / (2 + argc));
  char *text = malloc(20 + argc);
  memset(text, '-', 8 * argc);
  strcpy(text + 8, "cfgscope");
  memmove(text + 2, text + 8, 3 * argc);
  printf("%s %zu %d %.2s\n", text, strlen(text), strcmp(text, "--d") < 0, strchr(text, 's'));
  free(text);
  int value = 7;
  for (int i = 0; i < 5 * argc; i++) putchar('0' + (value = steps[i % 2](value)) % 10);
  puts("");
  exit(value);
}
