// Standard input, and functions that each target calls in its own way.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int a, b, used;
  signed char tiny;
  float single;
  long double wide;
  char word[8], line[16];
  int count = scanf("%d,%i %*s %2hhx%f%Lf %[^]a-c]%n", &a, &b, &tiny, &single, &wide, word, &used);
  printf("%d: %d %d %d %g %Lg %s %d\n", count, a, b, tiny, single, wide, word, used);
  printf("%d", scanf("%d", &a));
  ungetc('>', stdin);
  while (fgets(line, 6, stdin) && line[0] != '.') printf("[%s]", line);
  char *rest = NULL;
  size_t room = 0;
  count = getline(&rest, &room, stdin);
  printf("%d %s", count, rest);
  count = fread(line, 2, 8, stdin);
  printf("%d %d", count, feof(stdin));
  clearerr(stdin);
  printf(" %d", feof(stdin));
  printf(" %d %d\n", scanf("%d", &a), sscanf("7 % x", "%d %% %d", &a, &b));

  div_t small = div(b, -a);
  ldiv_t large = ldiv(1L << 40, a);
  printf("%d %d %ld %ld\n", small.quot, small.rem, large.quot, large.rem);
  wide = frexpl(wide, &a);
  printf("%Lg %d %a %d\n", wide, a, nextafterf(single, 0), ilogbf(single));
  printf("%g", strtod("-1e999", NULL));
  printf(" %d\n", errno == ERANGE);
  if (!fopen("/no/such/file", "r")) perror("fopen");
}
