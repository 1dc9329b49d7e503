#include "app/document/line.h"

#include "debug/inspect/naming.h"

WbLine wb_line_of_span(const GpssModel *model, GpssSpan span)
{
    if (span.line <= 0 || span.file >= model->n_files)
        return (WbLine){0};
    return (WbLine){g_intern_string(model->files[span.file].path), span.line};
}

WbLine wb_line_of_statement(const GpssModel *model, const GpssStatement *statement)
{
    return statement ? wb_line_of_span(model, statement->span) : (WbLine){0};
}

WbLine wb_line_of_edits(const GpssEdits *edits)
{
    const GpssEdit *first = gpss_edits_get(edits, 0);
    return wb_line_of_span(edits->model, (GpssSpan){first->file, first->start.line});
}

bool wb_line_equal(WbLine a, WbLine b)
{
    return a.path == b.path && a.number == b.number;
}

const GpssStatement *wb_line_find_block(WbLine line, const GpssModel *model)
{
    return gpss_find_block_from(model, gpss_model_find_file(model, line.path), line.number);
}

GVariant *wb_line_to_variant(WbLine line)
{
    return g_variant_new("(^ayi)", line.path ? line.path : "", line.number);
}

WbLine wb_line_from_variant(GVariant *variant)
{
    WbLine line;
    g_variant_get(variant, "(^&ayi)", &line.path, &line.number);
    line.path = *line.path ? g_intern_string(line.path) : NULL;
    return line;
}
