#include <stdio.h>

struct Guard {
  int depth;
  ~Guard() { printf("leave %d\n", depth); }
};

__attribute__((noinline)) int descend(int depth) {
  Guard guard{depth};
  if (depth == 3) throw depth * 10;
  return descend(depth + 1) + 1;
}

int main(int argc, char **) {
  try {
    return descend(argc);
  } catch (const char *) {
    puts("wrong handler");
  } catch (int thrown) {
    printf("caught %d\n", thrown);
  }
  return 5;
}
