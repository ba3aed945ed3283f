// The hex grid: flat-topped hexes, with odd columns half a hex lower.
#pragma once

#include <stdlib.h>

#include "rules/base.h"

// A hex is (x << shift) + y, so rising numbers are the rules' "map order". NONE is off the map.
typedef int32_t Hex;

// Each hex has a slot for one unit in each layer. Ships are on the ground layer.
typedef enum { LAYER_ANY = NONE, LAYER_GROUND, LAYER_AIR } Layer;
enum { LAYERS = 2, DIRECTIONS = 6 };

// Tiles number the terrains, and one more stands for the border, which nothing enters or sees.
enum { MAX_TERRAINS = 95, TILE_BORDER = MAX_TERRAINS, TILES };

typedef struct {
  int width, height; // border included
  int shift;
  int size;                 // one more than the highest Hex: the length of any array by hex
  int steps[2][DIRECTIONS]; // to the N, NE, SE, S, SW and NW, from an even and an odd column
  uint8_t *terrain;         // by hex: an index into the scenario's terrains
  uint8_t *tiles;           // the same, but TILE_BORDER on the border
} Map;

// Sets up a map of terrain 0.
void map_init(Map *map, int width, int height);
void map_set_terrain(Map *map, Hex hex, int terrain);
void map_release(Map *map);

static inline int hex_x(const Map *map, Hex hex) {
  return hex >> map->shift;
}
static inline int hex_y(const Map *map, Hex hex) {
  return hex & ((1 << map->shift) - 1);
}

// NONE if (x, y) is off the map.
static inline Hex hex_at(const Map *map, int64_t x, int64_t y) {
  if (x < 0 || y < 0 || x >= map->width || y >= map->height) return NONE;
  return (Hex)((x << map->shift) + y);
}

// Whether any number is a hex inside the border.
static inline bool hex_is_inner(const Map *map, Hex hex) {
  return hex >= 0 && hex < map->size && map->tiles[hex] != TILE_BORDER;
}

// What to add to an inner hex to get each of the six around it, which may lie on the border.
static inline const int *hex_steps(const Map *map, Hex hex) {
  return map->steps[hex_x(map, hex) & 1];
}

// Lists the inner neighbours of any hex in direction order, and returns their number.
int hex_neighbors(const Map *map, Hex hex, Hex neighbors[DIRECTIONS]);

// An inner hex and the six around it, in map order.
static inline void hex_around(const Map *map, Hex hex, Hex around[DIRECTIONS + 1]) {
  const int *steps = hex_steps(map, hex);
  const int in_map_order[] = {steps[5], steps[4], steps[0], 0, steps[3], steps[1], steps[2]};
  for (int i = 0; i <= DIRECTIONS; i++) around[i] = hex + in_map_order[i];
}

// Skewed coordinates, in which every direction is the same step from any hex.
typedef struct {
  int q, r;
} Axial;

static inline Axial hex_axial(const Map *map, Hex hex) {
  int x = hex_x(map, hex);
  return (Axial){x, hex_y(map, hex) + ((x + 1) >> 1)};
}

static inline int axial_distance(Axial a, Axial b) {
  int q = a.q - b.q, r = a.r - b.r;
  return (abs(q) + abs(r) + abs(q - r)) >> 1;
}

static inline int hex_distance(const Map *map, Hex a, Hex b) {
  return axial_distance(hex_axial(map, a), hex_axial(map, b));
}

// The inner hexes of column `x` within `radius` of `center`: `first` to `last`, or none.
typedef struct {
  Hex first, last;
} HexSpan;

static inline HexSpan hex_span(const Map *map, Axial center, int radius, int x) {
  if (x < 1 || x > map->width - 2) return (HexSpan){0, NONE};
  int q = x - center.q, middle = center.r - ((x + 1) >> 1), column = x << map->shift;
  return (HexSpan){column + max_int(1, middle - radius + max_int(q, 0)),
                   column + min_int(map->height - 2, middle + radius + min_int(q, 0))};
}

// Sets of hexes, one bit each.
static inline size_t hexset_words(const Map *map) {
  return ((size_t)map->size + 63) / 64;
}
static inline bool hexset_has(const uint64_t *set, Hex hex) {
  return set[hex >> 6] >> (hex & 63) & 1;
}
static inline void hexset_add(uint64_t *set, Hex hex) {
  set[hex >> 6] |= (uint64_t)1 << (hex & 63);
}
