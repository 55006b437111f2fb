/** The static rules of UIR: types, params, bounds by interval analysis, and the order of stores. */
package dev.loopless.uir.check;
