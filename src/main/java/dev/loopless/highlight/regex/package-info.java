/** Regular expressions: made from automata, and written in each engine's dialect. */
package dev.loopless.highlight.regex;
