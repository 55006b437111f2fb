/** Decides which binding each name stands for, by Julia's scope rules. */
package dev.loopless.lang.matexpr.resolve;
