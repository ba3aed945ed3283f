// Memory and name look-ups.
#include "rules/base.h"

#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) abort();
  return memory;
}

void *reallocate(void *memory, size_t count, size_t size) {
  memory = realloc(memory, (count ? count : 1) * size);
  if (!memory) abort();
  return memory;
}

int name_index(const char *const *names, int count, const char *name) {
  for (int i = 0; i < count; i++)
    if (strcmp(names[i], name) == 0) return i;
  return NONE;
}
