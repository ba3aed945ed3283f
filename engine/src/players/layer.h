// The arithmetic of the learned networks. It only adds, multiplies and divides floats, each sum in
// a fixed order, so it gives the same bits on any machine and with vectors of any width.
#pragma once

#include <string.h>

#include "rules/base.h"

// The files in weights/ hold whole multiples of 1 / WEIGHT_UNIT.
enum { WEIGHT_UNIT = 1024 };

static inline void weights_load(float *weights, const int16_t *stored, int count) {
  for (int i = 0; i < count; i++) weights[i] = (float)stored[i] / WEIGHT_UNIT;
}

static inline float at_most(float value, float most) {
  return value < most ? value : most;
}
static inline float at_least(float value, float least) {
  return value > least ? value : least;
}
static inline float between(float value, float least, float most) {
  return at_most(at_least(value, least), most);
}

// 1 at 0 or less, falling evenly to 0 at `width`.
static inline float fading(float value, float width) {
  return between(1 - value * (1 / width), 0, 1);
}

// As many floats as the processor works on at once.
#if defined(__AVX512F__)
enum { VECTOR = 16 };
#elif defined(__AVX__)
enum { VECTOR = 8 };
#else
enum { VECTOR = 4 };
#endif
typedef float Vector __attribute__((vector_size(VECTOR * sizeof(float)), aligned(4), may_alias));

// A layer's width is a multiple of this.
enum { STRIP = 32 };

// `weights` has a row of `width` for each input.
HOT_INLINE void layer_sum(const float *restrict in, int count, const float *restrict weights,
                          const float *restrict bias, float *restrict out, int width) {
  for (int start = 0; start < width; start += STRIP) {
    Vector sums[STRIP / VECTOR];
#pragma GCC unroll 8
    for (int j = 0; j < STRIP / VECTOR; j++) sums[j] = ((const Vector *)(bias + start))[j];
    for (int i = 0; i < count; i++)
#pragma GCC unroll 8
      for (int j = 0; j < STRIP / VECTOR; j++)
        sums[j] += in[i] * ((const Vector *)(weights + i * width + start))[j];
#pragma GCC unroll 8
    for (int j = 0; j < STRIP / VECTOR; j++) ((Vector *)(out + start))[j] = sums[j];
  }
}

// The same, with what is below 0 cut off.
HOT_INLINE void layer_run(const float *restrict in, int count, const float *restrict weights,
                          const float *restrict bias, float *restrict out, int width) {
  layer_sum(in, count, weights, bias, out, width);
  for (int j = 0; j < width; j++) out[j] = at_least(out[j], 0);
}

// Near 1 / (1 + e^-x). The C library's exp differs between machines, so this takes
// (1 + |x| / 256)^256.
static inline float logistic(float x) {
  float power = 1 + (x < 0 ? -x : x) / 256;
  for (int i = 0; i < 8; i++) power *= power;
  return x < 0 ? 1 / (1 + power) : 1 - 1 / (1 + power);
}
