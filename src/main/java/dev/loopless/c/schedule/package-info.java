/** Orders a kernel's statements so that memory is respected and few values are live at once. */
package dev.loopless.c.schedule;
