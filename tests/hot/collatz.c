// The program behind this folder's files. `make` says how they were made.
volatile int sink;

static inline __attribute__((always_inline)) long halve(long n) {
  sink++;
  return n / 2;
}

static int steps(long n) {
  int count = 0;
  while (n != 1) {
    if (__builtin_expect(n % 2 == 0, 0))
      n = halve(n);
    else
      n = halve(6 * n + 2);
    count++;
  }
  return count;
}

int unused(int x) {
  return x ? steps(x) : 7;
}

int main(void) {
  int best = 0;
  for (int i = 1; i <= 1000; i++) {
    int length = steps(i);
    switch (length % 3) {
    case 0:
      sink += 1;
      break;
    case 1:
      sink += 2;
      break;
    }
    if (length > best)
      best = length;
  }
  return best != 178;
}
