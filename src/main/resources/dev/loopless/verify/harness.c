/* Makes the calls in the file argv[1], and writes every array's last bytes to the file argv[2].
 *
 * A call is two 64-bit words (the kernel, the number of parameters). Each parameter follows as
 * three words (its size in bytes, how far past an aligned address it starts, the parameter whose
 * array it is given) and its bytes. Each array ends where its allocation does, so that the address
 * sanitizer sees any access beyond it. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "loopless-calls.inc"

/* Kernels allocate nothing, and the leak checker cannot run under an emulator or a debugger. */
const char *__asan_default_options(void) { return "detect_leaks=0"; }

int main(int argc, char **argv) {
  FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL;
  FILE *out = argc == 3 ? fopen(argv[2], "wb") : NULL;
  if (!in || !out) abort();
  int64_t call[2];
  while (fread(call, sizeof call, 1, in) == 1) {
    const size_t count = (size_t)call[1];
    struct {
      struct { int64_t size, shift, owner; } is;
      char *block;
    } *slots = calloc(count + 1, sizeof *slots);
    void **arrays = calloc(count + 1, sizeof *arrays);
    if (!slots || !arrays) abort();
    for (size_t i = 0; i < count; i++) {
      if (fread(&slots[i].is, sizeof slots[i].is, 1, in) != 1) abort();
      const size_t size = (size_t)slots[i].is.size, shift = (size_t)slots[i].is.shift;
      slots[i].block = (char *)malloc(shift + size);
      if (size > 0 && (!slots[i].block || fread(slots[i].block + shift, size, 1, in) != 1)) abort();
    }
    for (size_t i = 0; i < count; i++) {
      const int64_t owner = slots[i].is.owner;
      arrays[i] = slots[owner].block + slots[owner].is.shift;
    }
    LOOPLESS_call(call[0], arrays);
    for (size_t i = 0; i < count; i++) fwrite(arrays[i], 1, (size_t)slots[i].is.size, out);
    for (size_t i = 0; i < count; i++) free(slots[i].block);
    free(arrays);
    free(slots);
  }
  return fclose(in) != 0 || fclose(out) != 0;
}
