/** What a lexer's rules match and do, and which kind of token each one makes. */
package dev.loopless.highlight.token;
