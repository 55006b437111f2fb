/** Turns users' names into identifiers that C, C++ and their libraries leave free. */
package dev.loopless.c.name;
