/** Files, spans, diagnostics, and the ANTLR set-up that all front ends share. */
package dev.loopless.source;
