#include "util/table.h"

#include "util/text.h"

struct Table {
    guint columns;
    int *widths;
    GPtrArray *cells;
};

Table *table_new(const char *headings)
{
    g_auto(GStrv) words = g_strsplit(headings, " ", -1);
    Table *table = g_new(Table, 1);
    table->columns = g_strv_length(words);
    table->widths = g_new0(int, table->columns);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < table->columns; i++)
        table_add(table, "%s", words[i]);
    return table;
}

void table_free(Table *table)
{
    g_ptr_array_unref(table->cells);
    g_free(table->widths);
    g_free(table);
}

void table_add(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *cell = text_escape(text);
    int *width = &table->widths[table->cells->len % table->columns];
    *width = MAX(*width, (int)strlen(cell));
    g_ptr_array_add(table->cells, cell);
}

void table_append(GString *out, const Table *table, const char *indent)
{
    for (guint i = 0; table->cells->len > table->columns && i < table->cells->len; i++) {
        guint column = i % table->columns;
        gboolean last = column == table->columns - 1;
        g_string_append_printf(out, "%s%-*s%s", column ? "  " : indent,
                               last ? 0 : table->widths[column],
                               (const char *)table->cells->pdata[i], last ? "\n" : "");
    }
}
