/** What a compiled function takes and gives, and where each number lies in its arrays. */
package dev.loopless.abi;
