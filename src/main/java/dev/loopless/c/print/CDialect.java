package dev.loopless.c.print;

import dev.loopless.uir.Target;

/** The few words in which the languages that the printer writes differ. */
enum CDialect {
  ISO("", "static inline ", "#ifdef __GNUC__\n__attribute__((noinline))\n#endif\nstatic "),
  GNU("", "static inline ll_inline ", "static __attribute__((noinline)) "),
  CUDA("__device__ inline ", "__device__ __forceinline__ ", "static __device__ __forceinline__ ");

  /** What precedes a kernel's own function. */
  final String exported;

  /** What precedes a helper. */
  final String helper;

  /**
   * What precedes a part of a batch. One compiled copy serves every instance, so that a compiler
   * that contracts arithmetic does it alike for all, and a tile takes stack only while it is used.
   */
  final String internal;

  CDialect(String exported, String helper, String internal) {
    this.exported = exported;
    this.helper = helper;
    this.internal = internal;
  }

  /** What precedes a function that the user has asked to keep out of line. */
  String outOfLine() {
    return this == CUDA ? "static __device__ __noinline__ " : internal;
  }

  /** What lets C call a function that was compiled as C++. C calls no device function. */
  String cLinkage() {
    return this == CUDA ? "" : "#ifdef __cplusplus\nextern \"C\"\n#endif\n";
  }

  /** What precedes a function that loops call. The C compiler inlines it if that is smaller. */
  String callee() {
    return this == CUDA ? exported : "static ";
  }

  static CDialect of(Target target) {
    return target == Target.CUDA ? CUDA : target.hasVectors() ? GNU : ISO;
  }
}
