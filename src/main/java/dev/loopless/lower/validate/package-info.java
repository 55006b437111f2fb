/**
 * Checks every lowering, by evaluating what went in and what came out at one point of a prime
 * field. It reads the graphs and calls nothing that built them. {@link
 * dev.loopless.lower.validate.Validator} is the place to start.
 */
package dev.loopless.lower.validate;
