/**
 * The stages in order, for each language. {@link dev.loopless.compiler.Compiler} is the Java API.
 */
package dev.loopless.compiler;
