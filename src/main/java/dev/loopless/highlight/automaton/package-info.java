/** Deterministic automata, and how a lexer rule becomes one. */
package dev.loopless.highlight.automaton;
