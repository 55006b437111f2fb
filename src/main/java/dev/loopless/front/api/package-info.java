/** What a language gives the compiler and the tools, and what they lend it in return. */
package dev.loopless.front.api;
