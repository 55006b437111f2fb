/** The table of built-ins: each row's name, signature, documentation and elaboration. */
package dev.loopless.lang.matexpr.builtin;
