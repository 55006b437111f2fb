package dev.loopless.uir;

/**
 * The last contents of one of a kernel's parameters.
 *
 * @param cells held as {@link dev.loopless.scalar.DType} describes
 */
@SuppressWarnings("ArrayRecordComponent") // A list would box up to millions of cells.
public record Output(UirFunction kernel, UirFunction.BufferParameter parameter, long[] cells) {}
