/* A stand-in for CUDA that runs a launch on the processor, one thread after another. It tests the
 * indexing and the arithmetic of generated device code, and nothing about a GPU. */
#pragma once
#include <stdlib.h>
#include <string.h>

static inline double __dmul_rn(double a, double b) { return a * b; }
static inline float __fmul_rn(float a, float b) { return a * b; }

typedef enum { cudaSuccess, cudaErrorInvalidValue } cudaError_t;
typedef struct Stream *cudaStream_t;
enum { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };

static inline cudaError_t cudaGetDeviceCount(int *count) {
  *count = 1;
  return cudaSuccess;
}

static inline cudaError_t cudaMalloc(void **array, size_t bytes) {
  *array = malloc(bytes);
  return cudaSuccess;
}

static inline cudaError_t cudaFree(void *array) {
  free(array);
  return cudaSuccess;
}

static inline cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, int direction) {
  (void)direction;
  memcpy(to, from, bytes);
  return cudaSuccess;
}

static inline const char *cudaGetErrorString(cudaError_t error) {
  return error == cudaSuccess ? "no error" : "invalid argument";
}

#ifdef __cplusplus
#include <utility>

#define __CUDACC__
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(threads)

struct dim3 {
  explicit dim3(unsigned size = 0) : x(size) {}
  unsigned x;
};

static dim3 blockDim, blockIdx, threadIdx;

template <class... Parameters, size_t... Slots>
void runThread(void (*kernel)(Parameters...), void **arguments, std::index_sequence<Slots...>) {
  kernel(*static_cast<Parameters *>(arguments[Slots])...);
}

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,
                             size_t, cudaStream_t) {
  if (grid.x == 0 || block.x == 0 || block.x > 1024) return cudaErrorInvalidValue;
  blockDim = block;
  for (blockIdx.x = 0; blockIdx.x < grid.x; blockIdx.x++)
    for (threadIdx.x = 0; threadIdx.x < block.x; threadIdx.x++)
      runThread(kernel, arguments, std::index_sequence_for<Parameters...>());
  return cudaSuccess;
}
#endif
