/** The recipes by which expansion spells out products, solves, determinants and norms. */
package dev.loopless.lower.factor;
