/* Finds the files that come with the command. */
#ifndef UTIL_INSTALL_H
#define UTIL_INSTALL_H

/*
 * A library in the build tree, or in `subdirectory` of the library directory: that of the tree that
 * the command is in, which may have been moved, or else the one configured.
 */
char *install_find_library(const char *subdirectory, const char *name);

/* The module that is loaded by default. */
char *install_find_module(void);

#endif
