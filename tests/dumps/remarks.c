int ext(int);
static int twice(int x) { return x > 9 ? ext(x) : 2 * x; }
void scale(float *a, long n) {
  for (long i = 0; i < n; i++) a[i] *= 3;
}
int four(int *a) {
  int sum = 0;
  for (int i = 0; i < 4; i++) sum += ext(a[i]);
  return twice(sum);
}
void each(int n) {
#pragma unroll 4
  for (int i = 0; i < n; i++) ext(i);
}
