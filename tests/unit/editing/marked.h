/* A model whose text has a | where the cursor is. */
#pragma once

#include "lang/names.h"
#include "support/support.h"

typedef struct {
    char *text;
    int line, column;
    GpssModel *model;
    GpssNames *names;
} Marked;

static inline Marked marked(const char *text)
{
    const char *cursor = strchr(text, '|');
    Marked m = {.line = 1, .column = 1};

    m.text = g_strdup_printf("%.*s%s", (int)(cursor - text), text, cursor + 1);
    for (const char *at = text; at < cursor; at = g_utf8_next_char(at)) {
        m.column = *at == '\n' ? 1 : m.column + 1;
        m.line += *at == '\n';
    }
    m.model = gpss_model_new(m.text, "test.gps", NULL, NULL);
    m.names = gpss_names_new(m.model);
    return m;
}

static inline void marked_clear(Marked *m)
{
    gpss_names_free(m->names);
    gpss_model_unref(m->model);
    g_free(m->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Marked, marked_clear)

static inline GpssSpan marked_position(const Marked *m)
{
    return (GpssSpan){0, m->line, m->column, 0};
}
