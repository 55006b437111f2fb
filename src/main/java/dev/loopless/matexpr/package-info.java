/** Where the source files of every language come from. The Java API fixes this package's name. */
package dev.loopless.matexpr;
