/* Aligned columns of text. */
#ifndef UTIL_TABLE_H
#define UTIL_TABLE_H

#include <glib.h>

typedef struct Table Table;

/* `headings` has a word for each column. */
Table *table_new(const char *headings);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Adds the next cell, going along each row in turn. */
void table_add(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends nothing if there are no rows. */
void table_append(GString *out, const Table *table, const char *indent);

#endif
