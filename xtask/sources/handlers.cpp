// Nested handlers and clean-ups in loops. It includes nothing, so it also compiles to Windows' funclets.
extern "C" int printf(const char *, ...);

struct Lock {
  int id;
  ~Lock() { printf("release %d\n", id); }
};

struct Timeout {
  int after;
};

__attribute__((noinline)) int request(int attempt) {
  if (attempt % 4 == 1) throw Timeout{attempt};
  if (attempt % 5 == 2) throw attempt;
  return attempt * attempt;
}

__attribute__((noinline)) int retry(int first, int last) {
  int total = 0;
  for (int attempt = first; attempt < last; attempt++) {
    Lock lock{attempt};
    try {
      total += attempt % 2 ? request(attempt) : request(attempt + 3);
    } catch (const Timeout &timeout) {
      if (timeout.after > 8) throw;
      if (total > 30) break;
      total--;
    }
  }
  return total;
}

int main(int argc, char **) {
  for (int round = 0; round < 10 * argc; round++) {
    try {
      printf("total %d\n", retry(round, round + 3));
    } catch (int code) {
      printf("error %d\n", code);
    } catch (...) {
      printf("gave up\n");
    }
  }
}
