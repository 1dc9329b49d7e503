/* A line in one of a model's files. Unlike a span, it means the same in every translation. */
#pragma once

#include "lang/edit.h"

typedef struct {
    const char *path; /* resolved and interned; NULL for the model's own text */
    int number;       /* from 1; 0 is no line */
} WbLine;

/* No line, if the span is nowhere. */
WbLine wb_line_of_span(const GpssModel *model, GpssSpan span);
/* `statement` may be NULL. */
WbLine wb_line_of_statement(const GpssModel *model, const GpssStatement *statement);
/* That of the first edit. They must have been made for a model. */
WbLine wb_line_of_edits(const GpssEdits *edits);
bool wb_line_equal(WbLine a, WbLine b);
/* The first block of that file on that line or after it, or NULL. */
const GpssStatement *wb_line_find_block(WbLine line, const GpssModel *model);

/* A line as the parameter of an action. */
#define WB_LINE_VARIANT "(ayi)"
GVariant *wb_line_to_variant(WbLine line);
WbLine wb_line_from_variant(GVariant *variant);
