/** Prints the loops and launches that run a batch's loopless parts on any number of instances. */
package dev.loopless.c.batch;
