#include <math.h>

#include "mex.h"

/* These do not return from an error, and MATLAB frees what they allocate. */

static inline void loopless_check_counts(int nlhs, int nrhs, int results, int arguments,
                                         const char *usage) {
  if (nrhs != arguments || nlhs > results)
    mexErrMsgIdAndTxt("loopless:usage", "the usage is %s", usage);
}

static inline double loopless_entry(const mxArray *array, size_t k) {
  const void *data = mxGetData(array);
  switch (mxGetClassID(array)) {
    case mxDOUBLE_CLASS: return ((const double *)data)[k];
    case mxSINGLE_CLASS: return (double)((const float *)data)[k];
    case mxLOGICAL_CLASS: return ((const mxLogical *)data)[k];
    case mxCHAR_CLASS: return ((const mxChar *)data)[k];
    case mxINT8_CLASS: return ((const int8_t *)data)[k];
    case mxUINT8_CLASS: return ((const uint8_t *)data)[k];
    case mxINT16_CLASS: return ((const int16_t *)data)[k];
    case mxUINT16_CLASS: return ((const uint16_t *)data)[k];
    case mxINT32_CLASS: return ((const int32_t *)data)[k];
    case mxUINT32_CLASS: return ((const uint32_t *)data)[k];
    case mxINT64_CLASS: return (double)((const int64_t *)data)[k];
    default: return (double)((const uint64_t *)data)[k];
  }
}

/* The entries of an argument, column after column. */
static inline const double *loopless_numbers(const mxArray *array, const char *name, int rows,
                                             int cols) {
  if (!(mxIsNumeric(array) || mxIsLogical(array)) || mxIsComplex(array) || mxIsSparse(array))
    mexErrMsgIdAndTxt("loopless:type", "%s must hold real numbers, and not be sparse", name);
  if (mxGetNumberOfDimensions(array) != 2)
    mexErrMsgIdAndTxt("loopless:size", "%s must be %dx%d, with no more dimensions", name, rows, cols);
  if (mxGetM(array) != (size_t)rows || mxGetN(array) != (size_t)cols)
    mexErrMsgIdAndTxt("loopless:size", "%s must be %dx%d, not %.0fx%.0f", name, rows, cols,
                      (double)mxGetM(array), (double)mxGetN(array));
  if (mxIsDouble(array)) return (const double *)mxGetData(array);
  size_t count = mxGetNumberOfElements(array);
  double *numbers = (double *)mxMalloc(count * sizeof(double));
  for (size_t k = 0; k < count; k++) numbers[k] = loopless_entry(array, k);
  return numbers;
}

static inline const double *loopless_truths(const mxArray *array, const char *name, int rows,
                                            int cols) {
  const double *numbers = loopless_numbers(array, name, rows, cols);
  for (int k = 0; k < rows * cols; k++)
    if (numbers[k] != 0 && numbers[k] != 1)
      mexErrMsgIdAndTxt("loopless:type", "%s must be true or false", name);
  return numbers;
}

static inline const double *loopless_integers(const mxArray *array, const char *name, int rows,
                                              int cols) {
  const double *numbers = loopless_numbers(array, name, rows, cols);
  for (int k = 0; k < rows * cols; k++)
    if (numbers[k] != floor(numbers[k]) || fabs(numbers[k]) >= 0x1p53)
      mexErrMsgIdAndTxt("loopless:type", "%s must hold whole numbers below flintmax", name);
  return numbers;
}

static inline const mxArray *loopless_field(const mxArray *array, const char *name,
                                            const char *field) {
  if (!mxIsStruct(array) || mxGetNumberOfElements(array) != 1)
    mexErrMsgIdAndTxt("loopless:type", "%s must be one struct", name);
  const mxArray *value = mxGetField(array, 0, field);
  if (!value) mexErrMsgIdAndTxt("loopless:type", "%s has no field %s", name, field);
  return value;
}
