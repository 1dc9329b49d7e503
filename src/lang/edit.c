#include "lang/edit.h"

#include "base/lists.h"

#include <string.h>

static void clear_edit(gpointer edit)
{
    g_free(((GpssEdit *)edit)->text);
}

GpssEdits *gpss_edits_new(const GpssModel *model)
{
    GpssEdits *edits = g_new0(GpssEdits, 1);
    edits->model = model ? gpss_model_ref((GpssModel *)model) : NULL;
    edits->list = gpss_array_new(sizeof(GpssEdit), clear_edit);
    return edits;
}

GpssEdits *gpss_edits_new_replacing(const GpssModel *model, GpssSpan span, const char *text)
{
    GpssEdits *edits = gpss_edits_new(model);
    gpss_edits_replace(edits, span, text);
    return edits;
}

void gpss_edits_free(GpssEdits *edits)
{
    g_clear_pointer(&edits->model, gpss_model_unref);
    g_free(edits->plain_text);
    g_array_unref(edits->list);
    g_free(edits);
}

const GpssEdit *gpss_edits_get(const GpssEdits *edits, guint index)
{
    return &g_array_index(edits->list, GpssEdit, index);
}

const char *gpss_edits_get_original(const GpssEdits *edits, int32_t file)
{
    return edits->model ? edits->model->files[file].text : edits->plain_text;
}

static bool is_before(GpssTextPoint a, GpssTextPoint b)
{
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

static bool precedes(const GpssEdit *a, const GpssEdit *b)
{
    return a->file != b->file ? a->file < b->file : !is_before(b->start, a->end);
}

void gpss_edits_add(GpssEdits *edits, int32_t file, GpssTextPoint start, GpssTextPoint end,
                    const char *text)
{
    GpssEdit edit = {file, start, end};
    guint index = edits->list->len;
    while (index > 0 && !precedes(gpss_edits_get(edits, index - 1), &edit))
        index--;
    g_return_if_fail(!is_before(end, start));
    g_return_if_fail(index == edits->list->len || precedes(&edit, gpss_edits_get(edits, index)));
    edit.text = g_strdup(text);
    g_array_insert_val(edits->list, index, edit);
}

void gpss_edits_replace(GpssEdits *edits, GpssSpan span, const char *text)
{
    gpss_edits_add(edits, span.file, (GpssTextPoint){span.line, span.column},
                   (GpssTextPoint){span.line, span.column + span.length}, text);
}

/* Walks forwards through a text. */
typedef struct {
    const char *at;
    GpssTextPoint point;
} Walker;

static void step(Walker *walker)
{
    GpssTextPoint *point = &walker->point;
    *point = *walker->at == '\n' ? (GpssTextPoint){point->line + 1, 1}
                                 : (GpssTextPoint){point->line, point->column + 1};
    walker->at = g_utf8_next_char(walker->at);
}

static const char *walk_to_point(Walker *walker, GpssTextPoint point)
{
    while (*walker->at && is_before(walker->point, point) &&
           (*walker->at != '\n' || walker->point.line < point.line))
        step(walker);
    return walker->at;
}

static GpssTextPoint walk_to_byte(Walker *walker, const char *byte)
{
    while (walker->at < byte)
        step(walker);
    return walker->point;
}

char *gpss_edits_apply(const GpssEdits *edits, int32_t file)
{
    Walker walker = {gpss_edits_get_original(edits, file), {1, 1}};
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < edits->list->len; i++) {
        const GpssEdit *edit = gpss_edits_get(edits, i);
        const char *kept = walker.at;
        if (edit->file != file)
            continue;
        g_string_append_len(text, kept, walk_to_point(&walker, edit->start) - kept);
        g_string_append(text, edit->text);
        walk_to_point(&walker, edit->end);
    }
    g_string_append(text, walker.at);
    return g_string_free(text, FALSE);
}

typedef struct {
    guint count;
    GStrv texts;
    const char **starts; /* with the end of the text after the last */
    GHashTable *places;  /* a line's text to its place in `texts`, or to NULL if it is repeated */
} Lines;

static Lines split_lines(const char *text)
{
    Lines lines = {.texts = g_strsplit(text, "\n", -1),
                   .places = g_hash_table_new(g_str_hash, g_str_equal)};
    lines.count = g_strv_length(lines.texts);
    lines.starts = g_new(const char *, lines.count + 1);
    lines.starts[0] = text;
    for (guint i = 0; i < lines.count; i++) {
        bool repeated = g_hash_table_contains(lines.places, lines.texts[i]);
        g_hash_table_insert(lines.places, lines.texts[i], repeated ? NULL : &lines.texts[i]);
        lines.starts[i + 1] = lines.starts[i] + strlen(lines.texts[i]) + (i + 1 < lines.count);
    }
    return lines;
}

static void clear_lines(Lines *lines)
{
    g_hash_table_unref(lines->places);
    g_strfreev(lines->texts);
    g_free(lines->starts);
}

typedef struct {
    GpssEdits *edits;
    Walker walker;
    Lines before, after;
    guint n_before, n_after; /* lines compared so far */
} Comparison;

/* Makes one edit of the lines up to those two, less their common tail and head. The tail goes
 * first, so that a line inserted above a similar one leaves that one whole. */
static void compare_stretch(Comparison *self, guint n_before, guint n_after)
{
    const char *old = self->before.starts[self->n_before], *old_end = self->before.starts[n_before];
    const char *new = self->after.starts[self->n_after], *new_end = self->after.starts[n_after];
    self->n_before = n_before;
    self->n_after = n_after;
    while (old < old_end && new < new_end &&
           g_utf8_get_char(g_utf8_prev_char(old_end)) ==
               g_utf8_get_char(g_utf8_prev_char(new_end))) {
        old_end = g_utf8_prev_char(old_end);
        new_end = g_utf8_prev_char(new_end);
    }
    while (old < old_end && new < new_end && g_utf8_get_char(old) == g_utf8_get_char(new)) {
        old = g_utf8_next_char(old);
        new = g_utf8_next_char(new);
    }
    if (old == old_end && new == new_end)
        return;
    g_autofree char *text = g_strndup(new, (gsize)(new_end - new));
    GpssTextPoint start = walk_to_byte(&self->walker, old);
    gpss_edits_add(self->edits, 0, start, walk_to_byte(&self->walker, old_end), text);
}

/* Stretches of equal length are taken to match line for line. */
static void compare_up_to(Comparison *self, guint n_before, guint n_after)
{
    if (n_before - self->n_before != n_after - self->n_after)
        compare_stretch(self, n_before, n_after);
    while (self->n_before < n_before)
        compare_stretch(self, self->n_before + 1, self->n_after + 1);
}

/* A line that stands just once in each text is taken to be the same line. */
GpssEdits *gpss_edits_new_difference(const char *before, const char *after)
{
    Comparison self = {
        gpss_edits_new(NULL), {before, {1, 1}}, split_lines(before), split_lines(after)};
    self.edits->plain_text = g_strdup(before);
    for (guint i = 0; i < self.before.count; i++) {
        const char *line = self.before.texts[i];
        char **match = g_hash_table_lookup(self.after.places, line);
        if (!match || !g_hash_table_lookup(self.before.places, line) ||
            match < self.after.texts + self.n_after)
            continue;
        compare_up_to(&self, i, (guint)(match - self.after.texts));
        compare_stretch(&self, i + 1, self.n_after + 1);
    }
    compare_up_to(&self, self.before.count, self.after.count);
    clear_lines(&self.before);
    clear_lines(&self.after);
    return self.edits;
}
