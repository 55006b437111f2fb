/** Arguments and exit codes, and no logic. */
package dev.loopless.cli;
