// title: A switch on standard input
// file: words.c
// function: main
// passes:
// step: 0
// input: One decision at a time, and the reason for each.
// Run it on other input, and see the odds.
#include <stdio.h>

int main(void) {
  int words = 0, marks = 0, inside = 0;
  for (int c; (c = getchar()) != EOF;) {
    switch (c) {
    case ',':
    case '.':
      marks++;
      inside = 0;
      break;
    case ' ':
    case '\n':
      inside = 0;
      break;
    default:
      if (!inside)
        words++;
      inside = 1;
    }
  }
  printf("%d words, %d marks\n",
         words, marks);
}
