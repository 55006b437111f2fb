/** The first step of lowering: gives every entry of every matrix its scalar. */
package dev.loopless.lower.expand;
