/** Reads UIR text into checked graphs, and remembers where each node came from. */
package dev.loopless.lang.uir;
