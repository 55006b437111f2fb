/** The inputs that a kernel is tried on, and how they reach its buffers. */
package dev.loopless.verify.sample;
