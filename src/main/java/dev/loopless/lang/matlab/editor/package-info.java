/** What the language server shows of a MATLAB file. */
package dev.loopless.lang.matlab.editor;
