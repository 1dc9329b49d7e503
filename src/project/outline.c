#include "project/outline.h"

#include "base/lists.h"

const char *const gpss_line_kind_names[] = {"item",       "chapter",  "heading", "appendix",
                                            "front",      "section",  "prompt",  "text",
                                            "title_page", "contents", NULL};
const char *const gpss_outline_start_names[] = {"lab", "paper", "summary", NULL};

static void clear_line(gpointer line)
{
    g_free(((GpssOutlineLine *)line)->text);
}

GpssOutline *gpss_outline_new_for_start(GpssOutlineStart start)
{
    GpssOutline *outline = g_new0(GpssOutline, 1);
    outline->start = start;
    outline->lines = gpss_array_new(sizeof(GpssOutlineLine), clear_line);
    outline->added = g_ptr_array_new_with_free_func(g_free);
    return outline;
}

GpssOutline *gpss_outline_copy(const GpssOutline *outline)
{
    GpssOutline *copy = gpss_outline_new_for_start(outline->start);
    copy->title = g_strdup(outline->title);
    copy->title_page = g_strdup(outline->title_page);
    copy->is_arranged = outline->is_arranged;
    for (guint i = 0; i < outline->lines->len; i++) {
        const GpssOutlineLine *line = gpss_outline_get_line(outline, i);
        gpss_outline_append(copy, line->kind, line->text);
    }
    for (guint i = 0; i < outline->added->len; i++)
        g_ptr_array_add(copy->added, g_strdup(outline->added->pdata[i]));
    return copy;
}

void gpss_outline_free(GpssOutline *outline)
{
    g_free(outline->title);
    g_free(outline->title_page);
    g_array_unref(outline->lines);
    g_ptr_array_unref(outline->added);
    g_free(outline);
}

void gpss_outline_insert(GpssOutline *outline, guint index, GpssLineKind kind, const char *text)
{
    GpssOutlineLine line = {kind, g_strdup(text ? text : "")};
    g_array_insert_val(outline->lines, index, line);
}

void gpss_outline_append(GpssOutline *outline, GpssLineKind kind, const char *text)
{
    gpss_outline_insert(outline, outline->lines->len, kind, text);
}

int gpss_outline_find(const GpssOutline *outline, GpssLineKind kind, const char *text)
{
    for (guint i = 0; i < outline->lines->len; i++) {
        const GpssOutlineLine *line = gpss_outline_get_line(outline, i);
        if (line->kind == kind && (!text || g_str_equal(line->text, text)))
            return (int)i;
    }
    return -1;
}

int gpss_line_kind_get_level(GpssLineKind kind)
{
    if (kind == GPSS_LINE_ITEM || kind == GPSS_LINE_PROMPT || kind == GPSS_LINE_TEXT)
        return 3;
    return kind == GPSS_LINE_SECTION ? 2 : 1;
}

static int get_level(const GpssOutline *outline, guint index)
{
    return gpss_line_kind_get_level(gpss_outline_get_line(outline, index)->kind);
}

guint gpss_outline_find_end(const GpssOutline *outline, guint index)
{
    guint end = index + 1;
    while (end < outline->lines->len && get_level(outline, end) > get_level(outline, index))
        end++;
    return end;
}

/* Exchanges the lines from `first` to `middle` with those from there to `end`. */
static void exchange(GpssOutline *outline, guint first, guint middle, guint end)
{
    gsize size = sizeof(GpssOutlineLine);
    g_autofree GpssOutlineLine *upper =
        g_memdup2(gpss_outline_get_line(outline, first), (middle - first) * size);
    memmove(gpss_outline_get_line(outline, first), gpss_outline_get_line(outline, middle),
            (end - middle) * size);
    memcpy(gpss_outline_get_line(outline, first + end - middle), upper, (middle - first) * size);
}

guint gpss_outline_move(GpssOutline *outline, guint index, bool down)
{
    int level = get_level(outline, index);
    guint end = gpss_outline_find_end(outline, index);
    if (down ? end == outline->lines->len : index == 0)
        return index;
    if (down) {
        guint past = end + 1;
        while (past < outline->lines->len && get_level(outline, past) > level)
            past++;
        exchange(outline, index, end, past);
        return index + past - end;
    }
    guint first = index - 1;
    while (first > 0 && get_level(outline, first) > level)
        first--;
    exchange(outline, first, index, end);
    return first;
}

/* Takes it out of the lines; NULL if there is none. */
static char *take_title_page(GpssOutline *outline)
{
    int index = gpss_outline_find(outline, GPSS_LINE_TITLE_PAGE, NULL);
    if (index < 0)
        return NULL;
    char *text = g_steal_pointer(&gpss_outline_get_line(outline, (guint)index)->text);
    g_array_remove_index(outline->lines, (guint)index);
    return text;
}

static bool have_same_lines(const GpssOutline *a, const GpssOutline *b)
{
    for (guint i = 0; a->lines->len == b->lines->len && i < a->lines->len; i++) {
        const GpssOutlineLine *x = gpss_outline_get_line(a, i), *y = gpss_outline_get_line(b, i);
        if (x->kind != y->kind || !g_str_equal(x->text, y->text))
            return false;
    }
    return a->lines->len == b->lines->len;
}

GpssOutline *gpss_outline_revise(const GpssOutline *given, const GpssOutline *before,
                                 const GpssOutline *after)
{
    g_autoptr(GpssOutline) old = gpss_outline_copy(before), new = gpss_outline_copy(after);
    g_autofree char *old_page = take_title_page(old), *new_page = take_title_page(new);
    if (given->is_arranged || (old_page && !new_page) || !have_same_lines(old, new))
        return gpss_outline_copy(after);
    GpssOutline *revised = gpss_outline_copy(given);
    if (g_strcmp0(old_page, new_page) != 0) {
        g_free(revised->title_page);
        revised->title_page = g_steal_pointer(&new_page);
    }
    return revised;
}

GpssOutline *gpss_project_dup_outline(const GpssProject *project)
{
    const json_t *node = gpss_project_get_member(project, "outline");
    if (!json_is_object(node))
        return NULL;
    GpssOutline *outline = gpss_outline_new_for_start(
        gpss_json_get_choice(node, "start", gpss_outline_start_names, 0));
    outline->title = g_strdup(gpss_json_get_text(node, "title"));
    outline->title_page = g_strdup(gpss_json_get_text(node, "title_page"));
    const json_t *lines = json_object_get(node, "lines");
    outline->is_arranged = json_is_array(lines);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        int kind = gpss_json_get_choice(line, "kind", gpss_line_kind_names, -1);
        if (kind >= 0)
            gpss_outline_append(outline, kind, gpss_json_get_text(line, "text"));
    }
    gpss_json_read_texts(node, "added", outline->added);
    return outline;
}

static json_t *write_outline(const GpssOutline *outline)
{
    if (!outline)
        return NULL;
    json_t *object = json_object(), *lines = json_array();
    gpss_json_put_text(object, "start", gpss_outline_start_names[outline->start]);
    gpss_json_put_text(object, "title", outline->title);
    gpss_json_put_text(object, "title_page", outline->title_page);
    for (guint i = 0; i < outline->lines->len; i++) {
        json_t *line = gpss_json_add_object(lines);
        gpss_json_put_text(line, "kind",
                           gpss_line_kind_names[gpss_outline_get_line(outline, i)->kind]);
        gpss_json_put_text(line, "text", gpss_outline_get_line(outline, i)->text);
    }
    if (outline->is_arranged)
        json_object_set(object, "lines", lines);
    json_decref(lines);
    gpss_json_put_texts(object, "added", outline->added->pdata, outline->added->len);
    return object;
}

void gpss_project_set_outline(GpssProject *project, const GpssOutline *outline)
{
    g_autoptr(GpssOutline) old = gpss_project_dup_outline(project);
    gpss_project_revise_member(project, "outline", write_outline(old), write_outline(outline));
}
