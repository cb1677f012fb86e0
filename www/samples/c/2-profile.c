// title: A profile decides what is inlined
// file: inline.c
// function: main
// passes:
// step: 0
// Run it, optimise with the profile,
// and compare: the rare call stays a call.
#include <stdio.h>

unsigned mix(unsigned x) {
  x ^= x >> 16;
  x *= 0x7feb352d;
  x ^= x >> 15;
  x *= 0x846ca68b;
  return x ^ (x >> 16);
}

void report(unsigned i, unsigned x) {
  printf("%u hashes to ", i);
  for (int bit = 31; bit >= 0; bit--)
    putchar('0' + (x >> bit & 1));
  putchar('\n');
}

int main(void) {
  for (unsigned i = 1; i < 100000; i++) {
    unsigned x = mix(i);
    if (x < 100000)
      report(i, x);
  }
}
