// Adam (Kingma and Ba, 2015), run for each matrix in the basis in which its gradients are least
// correlated, as in SOAP (Vyas et al., 2024). Many features are nearly alike, and in this basis
// what tells them apart is learned as fast as what they share.
#include <math.h>

#include "fit.h"

enum { WARM_UP = 100, STEPS_PER_BASIS = 16 };

// One side of a matrix: the mean products of its gradients, and their eigenvectors as rows.
typedef struct {
  int size;
  float *products, *basis, *transposed;
} Axis;

struct Matrix {
  int start;
  Axis rows, columns;
  Matrix *next;
};

// Vectors are quickest on a boundary of their own size.
static float *zeros(int count) {
  size_t size = (count * sizeof(float) + 63) / 64 * 64;
  return memset(aligned_alloc(64, size), 0, size);
}

Adam adam_new(float *weights, int count) {
  return (Adam){weights, zeros(count), zeros(count), zeros(count), zeros(count), .count = count};
}

static Axis axis_new(int size) {
  Axis axis = {size, zeros(size * size), zeros(size * size), zeros(size * size)};
  for (int i = 0; i < size; i++) axis.basis[i * size + i] = axis.transposed[i * size + i] = 1;
  return axis;
}

void adam_add_matrix(Adam *adam, const void *weights, int rows, int columns) {
  Matrix *matrix = allocate(1, sizeof *matrix);
  *matrix = (Matrix){(int)((const float *)weights - adam->weights), axis_new(rows),
                     axis_new(columns), adam->matrices};
  adam->matrices = matrix;
}

static void axis_release(Axis *axis) {
  free(axis->products);
  free(axis->basis);
  free(axis->transposed);
}

void adam_release(Adam *adam) {
  for (Matrix *matrix; (matrix = adam->matrices);) {
    adam->matrices = matrix->next;
    axis_release(&matrix->rows);
    axis_release(&matrix->columns);
    free(matrix);
  }
  float *owned[] = {adam->gradient, adam->mean, adam->square, adam->spare};
  for (int i = 0; i < COUNT_OF(owned); i++) free(owned[i]);
}

// out += a b, where a has `rows` by `inner` and b has `inner` by `columns`.
static void add_product(float *restrict out, const float *a, const float *b, int rows, int inner,
                        int columns) {
  int whole = columns - columns % STRIP;
  for (int i = 0; i < rows; i++, a += inner, out += columns) {
    for (int start = 0; start < whole; start += STRIP) {
      Vector sums[STRIP / VECTOR] = {{0}};
      for (int k = 0; k < inner; k++)
#pragma GCC unroll 8
        for (int j = 0; j < STRIP / VECTOR; j++)
          sums[j] += a[k] * ((const Vector *)(b + k * columns + start))[j];
      for (int j = 0; j < STRIP / VECTOR; j++) ((Vector *)(out + start))[j] += sums[j];
    }
    for (int k = 0; k < inner && whole < columns; k++)
      add_scaled(out + whole, b + k * columns + whole, a[k], columns - whole);
  }
}

static void multiply(float *restrict out, const float *a, const float *b, int rows, int inner,
                     int columns) {
  memset(out, 0, (size_t)rows * columns * sizeof *out);
  add_product(out, a, b, rows, inner, columns);
}

static void transpose(float *restrict out, const float *in, int rows, int columns) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) out[j * rows + i] = in[i * columns + j];
}

static float dot(const float *a, const float *b, int count) {
  float sums[LANES] = {0}, total = 0;
  int whole = count - count % LANES;
  for (int i = 0; i < whole; i += LANES)
    for (int j = 0; j < LANES; j++) sums[j] += a[i + j] * b[i + j];
  for (int i = whole; i < count; i++) total += a[i] * b[i];
  for (int j = 0; j < LANES; j++) total += sums[j];
  return total;
}

// One step of orthogonal iteration. The shift keeps a direction that has no gradient as it is.
static void refresh(Axis *axis) {
  int size = axis->size;
  float *next = axis->transposed, trace = 0;
  for (int i = 0; i < size; i++) trace += axis->products[i * size + i];
  if (trace < 1e-10f) return;
  multiply(next, axis->basis, axis->products, size, size, size);
  add_scaled(next, axis->basis, 1e-5f * trace, size * size);
  for (float *row = next; row < next + size * size; row += size) {
    for (int j = 0; j < size; j++) row[j] /= trace;
    for (const float *done = next; done < row; done += size)
      add_scaled(row, done, -dot(row, done, size), size);
    float scale = 1 / sqrtf(dot(row, row, size));
    for (int j = 0; j < size; j++) row[j] = fabsf(row[j] * scale) < 1e-9f ? 0 : row[j] * scale;
  }
  memcpy(axis->basis, next, (size_t)size * size * sizeof *next);
  transpose(axis->transposed, axis->basis, size, size);
  for (int i = 0; i < size * size; i++)
    axis->products[i] = fabsf(axis->products[i]) < 1e-15f ? 0 : 0.9f * axis->products[i];
}

static void study(Adam *adam, Matrix *matrix) {
  int rows = matrix->rows.size, columns = matrix->columns.size;
  const float *gradient = adam->gradient + matrix->start;
  float *transposed = adam->spare;
  if (adam->steps % 2 == 0) {
    transpose(transposed, gradient, rows, columns);
    add_product(matrix->rows.products, gradient, transposed, rows, columns, rows);
    add_product(matrix->columns.products, transposed, gradient, columns, rows, columns);
  }
  if (adam->steps % STEPS_PER_BASIS != 0 && adam->steps >= STEPS_PER_BASIS) return;
  refresh(&matrix->rows);
  refresh(&matrix->columns);
}

// Turns a matrix's gradient into its basis, or back.
static void turn(Adam *adam, const Matrix *matrix, bool back) {
  const Axis *rows = &matrix->rows, *columns = &matrix->columns;
  float *gradient = adam->gradient + matrix->start;
  multiply(adam->spare, back ? rows->transposed : rows->basis, gradient, rows->size, rows->size,
           columns->size);
  multiply(gradient, adam->spare, back ? columns->basis : columns->transposed, rows->size,
           columns->size, columns->size);
}

void adam_step(Adam *adam, float rate, float decay) {
  float *restrict weights = adam->weights, *restrict mean = adam->mean;
  float *restrict square = adam->square, *steps = adam->gradient;
  float forgetting = at_least(1 / (float)++adam->steps, 0.01f);
  rate *= at_most((float)adam->steps / WARM_UP, 1);
  for (Matrix *matrix = adam->matrices; matrix; matrix = matrix->next) {
    study(adam, matrix);
    turn(adam, matrix, false);
  }
  for (int i = 0; i < adam->count; i++) {
    // The tiny term keeps the moments of an unused weight from becoming slow, subnormal numbers.
    float gradient = steps[i] + 1e-12f;
    mean[i] += 0.1f * (gradient - mean[i]);
    square[i] += forgetting * (gradient * gradient - square[i]);
    steps[i] = mean[i] / (sqrtf(square[i]) + 1e-4f);
  }
  for (Matrix *matrix = adam->matrices; matrix; matrix = matrix->next) turn(adam, matrix, true);
  for (int i = 0; i < adam->count; i++) {
    weights[i] -= rate * (steps[i] + decay * weights[i]);
    steps[i] = 0;
  }
}

void adam_scatter(float *weights, int inputs, int width, float scale, uint64_t *stream) {
  float bound = scale * sqrtf(6 / (float)inputs);
  for (int i = 0; i < inputs * width; i++) weights[i] = bound * (float)(2 * uniform(stream) - 1);
}
