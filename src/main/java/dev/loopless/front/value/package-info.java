/** The values that exist while a program of any language runs at compile time. */
package dev.loopless.front.value;
