void report(int);

static inline int scaled(int value) { return value > 9 ? value * 5 : value; }

int sum(const int *values, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) {
    if (__builtin_expect(values[i] < 0, 0)) {
      report(i);
      continue;
    }
    switch (values[i] & 7) {
    case 0: total += 3; break;
    case 1: report(total); break;
    case 2: total ^= i; break;
    case 3: total = scaled(total); break;
    case 4: total--; break;
    }
  }
  return total;
}
