// The program behind the profiles in this folder. mod.rs says how they were made.
#include <string.h>

#define KEEP __attribute__((noinline))

KEEP static int twice(int x) { return 2 * x; }
KEEP static int negate(int x) { return -x; }
KEEP int unused(int x) { return x ? twice(x) : 7; }

int (*table[])(int) = {twice, negate};
char from[64], to[64];
volatile int sink;

// Of 100 rounds, 25 copy 3 bytes and call negate, and 75 only call twice.
KEEP void work(int rounds, int size) {
  for (int i = 0; i < rounds; i++) {
    if (i % 4 == 0)
      memcpy(to, from, size);
    sink = table[i % 4 == 0](i);
  }
}

int main(int argc, char **argv) {
  work(100, argc + 2);
  return 0;
}
