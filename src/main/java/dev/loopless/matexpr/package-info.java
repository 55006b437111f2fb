/** The Matexpr front end: from files to a resolved {@link dev.loopless.matexpr.Program}. */
package dev.loopless.matexpr;
