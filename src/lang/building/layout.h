/* Statements as lines of text, in the columns that the model's author keeps. */
#pragma once

#include "lang/building/rewrite.h"

typedef struct {
    int verb, operands, comment; /* counted from 0, with tabs expanded */
    bool tabs;
} GpssColumns;

/* Those of the blocks nearest to that line. `lines` are those of the model's own file. */
GpssColumns gpss_columns_near(const GpssModel *model, char **lines, int32_t line);
/* Those of a statement on its own line. */
GpssColumns gpss_columns_of(const GpssStatement *statement, const char *line);

/* Neither adds a line end. */
void gpss_append_statement(GString *out, const GpssStatementText *text, GpssColumns columns);
/* The statement's own line, with only those fields rewritten that differ in `text`. */
void gpss_append_changed_line(GString *out, const GpssModel *model, const GpssStatement *statement,
                              const char *line, const GpssStatementText *text, GpssColumns columns);
