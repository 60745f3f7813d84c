/* Function names that fit on a line. */
#ifndef NAMES_SHORT_NAME_H
#define NAMES_SHORT_NAME_H

/*
 * The name made safe to show, and about `length` characters at most. Template arguments are folded
 * to <...>, the innermost first; then parameters; then the return type and a clone's suffix go; and
 * only then is the middle left out. A Rust method keeps its type and trait, and first loses the
 * modules before them.
 */
char *short_name(const char *name, long length);

/* The name as its author wrote it: with no return type, template arguments or parameters. */
char *short_name_bare(const char *name);

/* "NAME (OBJECT)", with the object's directory left off, and the name shortened for a table. */
char *short_label(const char *name, const char *object);

#endif
