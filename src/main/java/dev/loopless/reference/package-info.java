/**
 * What an elaborated kernel means, computed the plainest way: loops over matrices, and dual numbers
 * for derivatives. It shares nothing with the passes that it is used to check.
 */
package dev.loopless.reference;
