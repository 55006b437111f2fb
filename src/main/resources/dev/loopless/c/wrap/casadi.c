#ifndef casadi_real
#define casadi_real double
#endif

/* acados needs -Dcasadi_int=int. */
#ifndef casadi_int
#define casadi_int long long int
#endif

#ifndef CASADI_SYMBOL_EXPORT
#if defined(_WIN32) || defined(__CYGWIN__)
#define CASADI_SYMBOL_EXPORT __declspec(dllexport)
#else
#define CASADI_SYMBOL_EXPORT
#endif
#endif

/* The functions that describe f. A sparsity is its rows and columns, and then either 1 for dense,
   or where each column starts and the row of each entry. */
#define LOOPLESS_DESCRIBE(f, ins, outs)                                                 \
  CASADI_SYMBOL_EXPORT casadi_int f##_n_in(void) { return ins; }                        \
  CASADI_SYMBOL_EXPORT casadi_int f##_n_out(void) { return outs; }                      \
  CASADI_SYMBOL_EXPORT const char *f##_name_in(casadi_int i) {                          \
    return i >= 0 && i < ins ? LOOPLESS_ports_##f[i].name : 0;                          \
  }                                                                                     \
  CASADI_SYMBOL_EXPORT const char *f##_name_out(casadi_int i) {                         \
    return i >= 0 && i < outs ? LOOPLESS_ports_##f[ins + i].name : 0;                   \
  }                                                                                     \
  CASADI_SYMBOL_EXPORT const casadi_int *f##_sparsity_in(casadi_int i) {                \
    return i >= 0 && i < ins ? LOOPLESS_ports_##f[i].sparsity : 0;                      \
  }                                                                                     \
  CASADI_SYMBOL_EXPORT const casadi_int *f##_sparsity_out(casadi_int i) {               \
    return i >= 0 && i < outs ? LOOPLESS_ports_##f[ins + i].sparsity : 0;               \
  }                                                                                     \
  CASADI_SYMBOL_EXPORT int f##_work(casadi_int *arg, casadi_int *res, casadi_int *iw,   \
                                    casadi_int *w) {                                    \
    if (arg) *arg = ins;                                                                \
    if (res) *res = outs;                                                               \
    if (iw) *iw = 0;                                                                    \
    if (w) *w = 0;                                                                      \
    return 0;                                                                           \
  }

/* A null argument is all zeros, and a null result is not wanted. */
#define LOOPLESS_READ(type, to, from, count) \
  type to[count];                            \
  for (int k = 0; k < count; k++) to[k] = from ? (type)from[k] : 0

#define LOOPLESS_WRITE(to, from, count) \
  for (int k = 0; to && k < count; k++) to[k] = (casadi_real)(from)[k]

#define LOOPLESS_REQUIRE_WHOLE(from, count)                                                  \
  for (int k = 0; from && k < count; k++)                                                    \
    if ((double)from[k] != floor((double)from[k]) || fabs((double)from[k]) >= 0x1p63) return -1

typedef struct {
  const char *name;
  const casadi_int *sparsity;
} LOOPLESS_port;
