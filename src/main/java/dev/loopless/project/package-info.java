/** Projects: their manifests, their source files, and building their entry points. */
package dev.loopless.project;
