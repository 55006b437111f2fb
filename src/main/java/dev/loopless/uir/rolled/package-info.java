/** Loops over arrays around straight-line UIR functions: small code, and large products. */
package dev.loopless.uir.rolled;
