/** The list of languages. Each has a package inside this one. */
package dev.loopless.lang;
