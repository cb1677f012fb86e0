// title: From C, through every pass
// file: collatz.c
// function: collatz
// passes:
// step: 0
// Change anything: clang runs in this tab.
#include <stdio.h>

int collatz(long n) {
  int steps = 0;
  while (n != 1) {
    if (n % 2 == 0)
      n /= 2;
    else
      n = 3 * n + 1;
    steps++;
  }
  return steps;
}

int main(void) {
  int most = 0;
  for (int n = 1; n <= 1000; n++) {
    int steps = collatz(n);
    if (steps > most)
      most = steps;
  }
  printf("at most %d steps\n", most);
}
