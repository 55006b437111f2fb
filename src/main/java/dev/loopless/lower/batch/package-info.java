/** Turns a scalar kernel into one that runs an instance in each vector lane. */
package dev.loopless.lower.batch;
