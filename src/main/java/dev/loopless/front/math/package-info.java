/** Mathematics over matrix nodes, for the built-in table of any language. */
package dev.loopless.front.math;
