package dev.loopless.c;

import dev.loopless.uir.Kernel;
import dev.loopless.uir.Signature;

/** A kernel together with what its header says about it. */
public record Export(Kernel kernel, Signature signature) {}
