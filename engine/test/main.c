// Runs every C test, and stops at the first check that fails.
#include <stdio.h>

#include "test.h"

int test_seed;
static const char *running;
static int passed;

void test_fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: %s, seed %d: %s\n", file, line, running, test_seed, what);
  _Exit(1);
}

void test_check_int(const char *file, int line, const char *what, long long actual,
                    long long expected) {
  if (actual == expected) return;
  char message[512];
  snprintf(message, sizeof message, "%s is %lld, not %lld", what, actual, expected);
  test_fail(file, line, message);
}

void test_run(const char *name, void (*test)(void)) {
  running = name;
  test_seed = 0;
  test();
  passed++;
}

int test_pick(uint64_t *stream, int n) {
  return (int)((*stream = mix(*stream, 0)) % (uint64_t)n);
}

int main(void) {
  rules_tests();
  loader_tests();
  order_tests();
  fog_tests();
  signature_tests();
  luck_tests();
  printf("%d C tests passed\n", passed);
  return 0;
}
