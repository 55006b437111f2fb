package dev.loopless.c;

import dev.loopless.abi.Signature;
import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction;
import org.jspecify.annotations.Nullable;

/** A kernel together with what its header says about it, and its batch if one is wanted. */
public record Export(UirFunction kernel, Signature signature, @Nullable Batch batch) {}
