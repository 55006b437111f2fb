#include <string.h>

/* An argument must be of the class and the size that the kernel was compiled for. */
static inline void loopless_expect(const mxArray *array, const char *name, const char *type, const char *spelled,
                                   int rank, const mwSize *size) {
  int fits = array && strcmp(mxGetClassName(array), type) == 0 && !mxIsComplex(array) && !mxIsSparse(array) &&
             (int)mxGetNumberOfDimensions(array) == rank;
  for (int k = 0; fits && k < rank; k++) fits = mxGetDimensions(array)[k] == size[k];
  if (!fits) mexErrMsgIdAndTxt("loopless:type", "%s must be a %s %s", name, spelled, type);
}

static inline void loopless_expect_fields(const mxArray *array, const char *name, int count) {
  if (mxGetNumberOfFields(array) != count) mexErrMsgIdAndTxt("loopless:type", "%s must have %d fields", name, count);
}

static inline void loopless_expect_value(const mxArray *array, const char *name, size_t k, double fixed) {
  double given = loopless_entry(array, k);
  if (given != fixed && !(isnan(given) && isnan(fixed)))
    mexErrMsgIdAndTxt("loopless:fixed", "%s must have the value that it was fixed at", name);
}

static inline double *loopless_room(size_t count) { return (double *)mxMalloc((count + 1) * sizeof(double)); }

static inline double *loopless_entries(const mxArray *array) {
  size_t count = mxGetNumberOfElements(array);
  double *numbers = loopless_room(count);
  for (size_t k = 0; k < count; k++) numbers[k] = loopless_entry(array, k);
  return numbers;
}

static inline mxArray *loopless_array(mxClassID type, int rank, const mwSize *size, const double *numbers) {
  mxArray *array = type == mxCHAR_CLASS      ? mxCreateCharArray(rank, size)
                   : type == mxLOGICAL_CLASS ? mxCreateLogicalArray(rank, size)
                                             : mxCreateNumericArray(rank, size, type, mxREAL);
  void *data = mxGetData(array);
  for (size_t k = 0; k < mxGetNumberOfElements(array); k++) {
    switch (type) {
      case mxDOUBLE_CLASS: ((double *)data)[k] = numbers[k]; break;
      case mxSINGLE_CLASS: ((float *)data)[k] = (float)numbers[k]; break;
      case mxLOGICAL_CLASS: ((mxLogical *)data)[k] = numbers[k] != 0; break;
      case mxCHAR_CLASS: ((mxChar *)data)[k] = (mxChar)(int)numbers[k]; break;
      case mxINT8_CLASS: ((int8_t *)data)[k] = (int8_t)numbers[k]; break;
      case mxUINT8_CLASS: ((uint8_t *)data)[k] = (uint8_t)numbers[k]; break;
      case mxINT16_CLASS: ((int16_t *)data)[k] = (int16_t)numbers[k]; break;
      case mxUINT16_CLASS: ((uint16_t *)data)[k] = (uint16_t)numbers[k]; break;
      case mxINT32_CLASS: ((int32_t *)data)[k] = (int32_t)numbers[k]; break;
      case mxUINT32_CLASS: ((uint32_t *)data)[k] = (uint32_t)numbers[k]; break;
      case mxINT64_CLASS: ((int64_t *)data)[k] = (int64_t)numbers[k]; break;
      default: ((uint64_t *)data)[k] = (uint64_t)numbers[k];
    }
  }
  return array;
}

static inline void loopless_set_field(mxArray *array, mwIndex element, const char *field, mxArray *value) {
  int number = mxGetFieldNumber(array, field);
  mxSetFieldByNumber(array, element, number < 0 ? mxAddField(array, field) : number, value);
}
