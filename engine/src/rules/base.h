// The limits, small types and helpers that every layer shares.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Raised whenever the same scenario, seed and players' orders would give another game or hash.
#define RULES_VERSION 1

enum {
  MAX_MAP_SIDE = 1024, // width and height, border included
  MAX_SIDES = 8,
  MAX_SIDE_UNITS = 4096, // of one side: on the map, in reserve, or destroyed in this side turn
  MAX_TURNS = 1000,
  MAX_TARGET_TYPES = 10,
  MAX_POINTS = 250, // movement, spotting and range
};

// No side, type, nation, tag, hex or unit.
enum { NONE = -1 };

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// For the steps of the hottest loops, whose callers then keep what they read in registers.
#define HOT_INLINE __attribute__((always_inline)) static inline

static inline int min_int(int a, int b) {
  return a < b ? a : b;
}
static inline int max_int(int a, int b) {
  return a > b ? a : b;
}

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014) over a running key and one more word.
static inline uint64_t mix(uint64_t key, uint64_t word) {
  uint64_t z = key + (word + 1) * 0x9e3779b97f4a7c15u;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
  return z ^ (z >> 31);
}

// Zeroed memory, and resized memory. Both abort when there is none, and never return NULL.
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);

// A list with room for `count` items, which moves if it has to grow. Start with NULL and no room.
// Lists grow by need because memory that is reserved and never touched is not free: once it has
// been given back, the allocator puts other things all over it.
static inline void *grow_list(void *items, int *room, int count, size_t size) {
  if (items && count <= *room) return items;
  *room = count + count / 2;
  return reallocate(items, (size_t)*room, size);
}

// The index of `name` among `count` names, or NONE.
int name_index(const char *const *names, int count, const char *name);
