/** The typed matrix IR: shapes, zero patterns and hash-consed nodes, free of any syntax. */
package dev.loopless.matrix;
