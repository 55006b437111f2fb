/** The second step of lowering: keeps the scalars that are needed, and sorts them into groups. */
package dev.loopless.lower.partition;
