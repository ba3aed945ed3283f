// Setting up a map, and the neighbours of a hex that may lie on the border.
#include "rules/hex.h"

#include <string.h>

static const int STEP_X[DIRECTIONS] = {0, 1, 1, 0, -1, -1};
static const int STEP_Y[2][DIRECTIONS] = {{-1, -1, 0, 1, 0, -1}, {-1, 0, 1, 1, 1, 0}};

void map_init(Map *map, int width, int height) {
  *map = (Map){.width = width, .height = height};
  while (1 << map->shift < height) map->shift++;
  map->size = width << map->shift;
  for (int odd = 0; odd < 2; odd++)
    for (int d = 0; d < DIRECTIONS; d++)
      map->steps[odd][d] = STEP_X[d] * (1 << map->shift) + STEP_Y[odd][d];
  map->terrain = allocate(map->size, 1);
  map->tiles = memset(allocate(map->size, 1), TILE_BORDER, map->size);
  for (int x = 1; x < width - 1; x++) memset(map->tiles + hex_at(map, x, 1), 0, height - 2);
}

void map_set_terrain(Map *map, Hex hex, int terrain) {
  map->terrain[hex] = (uint8_t)terrain;
  if (hex_is_inner(map, hex)) map->tiles[hex] = (uint8_t)terrain;
}

void map_release(Map *map) {
  free(map->terrain);
  free(map->tiles);
}

int hex_neighbors(const Map *map, Hex hex, Hex neighbors[DIRECTIONS]) {
  // A step off the top or bottom lands on the border or the padding of another column.
  const int *steps = hex_steps(map, hex);
  int count = 0;
  for (int d = 0; d < DIRECTIONS; d++)
    if (hex_is_inner(map, hex + steps[d])) neighbors[count++] = hex + steps[d];
  return count;
}
