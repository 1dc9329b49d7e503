#include "export/paper.h"

#include "base/i18n.h"
#include "base/lists.h"

enum {
    TAB_WIDTH = 8
};

typedef struct {
    gpointer data;
    GDestroyNotify destroy;
} Kept;

static void clear_item(gpointer data)
{
    GpssItem *item = data;
    g_free(item->text);
    g_clear_pointer(&item->sheet, gpss_sheet_unref);
    g_clear_pointer(&item->whole, gpss_sheet_unref);
}

static void clear_property(gpointer property)
{
    g_free(((GpssProperty *)property)->value);
}

static void clear_kept(gpointer data)
{
    Kept *kept = data;
    kept->destroy(kept->data);
}

static char *clean_line(const char *text)
{
    return g_strdelimit(gpss_text_clean(text), "\n", ' ');
}

GpssPaper *gpss_paper_new(const char *title)
{
    GpssPaper *paper = g_new0(GpssPaper, 1);
    paper->title = clean_line(title);
    paper->figure_style = GPSS_STYLE_MONO;
    paper->items = gpss_array_new(sizeof(GpssItem), clear_item);
    paper->properties = gpss_array_new(sizeof(GpssProperty), clear_property);
    paper->kept = gpss_array_new(sizeof(Kept), clear_kept);
    paper->warnings = g_ptr_array_new_with_free_func(g_free);
    return paper;
}

void gpss_paper_free(GpssPaper *paper)
{
    g_free(paper->title);
    g_array_unref(paper->items);
    g_array_unref(paper->properties);
    g_array_unref(paper->kept);
    g_ptr_array_unref(paper->warnings);
    g_free(paper);
}

static void add_item(GpssPaper *paper, GpssItem item)
{
    item.key = paper->key;
    if (paper->model && (item.kind == GPSS_ITEM_TABLE || item.kind == GPSS_ITEM_FIGURE)) {
        g_autofree char *title = item.text;
        item.text = g_strdup_printf("%s (%s)", title, paper->model);
    }
    g_array_append_val(paper->items, item);
}

static const char *keep_line(GpssPaper *paper, char *line)
{
    gpss_paper_keep(paper, line, g_free);
    return line;
}

void gpss_paper_set_entry(GpssPaper *paper, const char *key, const char *model)
{
    paper->key = key ? keep_line(paper, g_strdup(key)) : NULL;
    paper->model = model ? keep_line(paper, clean_line(model)) : NULL;
}

static void drop_headings(GpssPaper *paper, int from_level)
{
    while (paper->items->len > 0 &&
           gpss_paper_get_item(paper, paper->items->len - 1)->level >= from_level)
        g_array_remove_index(paper->items, paper->items->len - 1);
}

void gpss_paper_add_heading(GpssPaper *paper, int level, const char *text)
{
    drop_headings(paper, level);
    add_item(paper, (GpssItem){GPSS_ITEM_HEADING, clean_line(text), .level = level});
}

void gpss_paper_drop_empty_headings(GpssPaper *paper)
{
    drop_headings(paper, 1);
}

void gpss_paper_add_text(GpssPaper *paper, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (GStrv line = lines; *line; line++)
        if (*g_strstrip(*line))
            add_item(paper, (GpssItem){GPSS_ITEM_PARAGRAPH, clean_line(*line)});
}

/* With blanks for tabs, and none at the end of a line. */
static char *untabify(const char *text)
{
    GString *out = g_string_new(NULL);
    guint column = 0, blanks = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (*at == ' ' || *at == '\t') {
            blanks += *at == ' ' ? 1 : TAB_WIDTH - (column + blanks) % TAB_WIDTH;
            continue;
        }
        g_string_append_printf(out, "%*s", *at == '\n' ? 0 : (int)blanks, "");
        g_string_append_unichar(out, g_utf8_get_char(at));
        column = *at == '\n' ? 0 : column + blanks + 1;
        blanks = 0;
    }
    return g_string_free(out, FALSE);
}

void gpss_paper_add_code(GpssPaper *paper, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *code = g_strchomp(untabify(valid));
    if (*code)
        add_item(paper, (GpssItem){GPSS_ITEM_CODE, gpss_text_clean(code + strspn(code, "\n"))});
}

void gpss_paper_add_formula(GpssPaper *paper, const char *text)
{
    add_item(paper, (GpssItem){GPSS_ITEM_FORMULA, clean_line(text)});
}

void gpss_paper_add_table(GpssPaper *paper, const char *title, GpssSheet *sheet)
{
    if (sheet && gpss_sheet_count_rows(sheet) > 0)
        add_item(paper, (GpssItem){GPSS_ITEM_TABLE, clean_line(title ? title : sheet->title),
                                   .number = ++paper->n_tables, .sheet = gpss_sheet_ref(sheet)});
}

void gpss_paper_add_brief_table(GpssPaper *paper, const char *title, GpssSheet *brief,
                                GpssSheet *whole)
{
    gpss_paper_add_table(paper, title, brief);
    g_array_index(paper->items, GpssItem, paper->items->len - 1).whole = gpss_sheet_ref(whole);
}

void gpss_paper_add_figure(GpssPaper *paper, const char *title, const GpssFigure *figure,
                           guint page)
{
    paper->n_figures += page <= 1;
    add_item(paper, (GpssItem){GPSS_ITEM_FIGURE, clean_line(title), .number = paper->n_figures,
                               .page = page, .figure = *figure});
}

void gpss_paper_add_chart(GpssPaper *paper, GpssChart *chart)
{
    GpssChart *untitled = g_memdup2(chart, sizeof *chart);
    untitled->title = NULL;
    gpss_paper_keep(paper, untitled, g_free);
    gpss_paper_keep(paper, gpss_chart_ref(chart), (GDestroyNotify)gpss_chart_unref);
    GpssFigure figure = gpss_chart_figure(untitled, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
    gpss_paper_add_figure(paper, chart->title ? chart->title : "", &figure, 0);
}

void gpss_paper_keep(GpssPaper *paper, gpointer data, GDestroyNotify destroy)
{
    Kept kept = {data, destroy};
    g_array_append_val(paper->kept, kept);
}

void gpss_paper_add_property(GpssPaper *paper, const char *key, const char *label,
                             const char *value)
{
    GpssProperty property = {key, label, clean_line(value)};
    g_array_append_val(paper->properties, property);
}

void gpss_paper_warn(GpssPaper *paper, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(paper->warnings, warning, g_str_equal, NULL))
        g_ptr_array_add(paper->warnings, g_steal_pointer(&warning));
}

bool gpss_paper_go_on(guint done, guint total, GCancellable *cancellable, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(cancellable, error) &&
           gpss_progress_advance(done, total, error);
}

static char *dup_caption_ending(const GpssItem *item)
{
    /* Translators: what stands between a caption's number and its title. */
    const char *separator = C_("caption", ". ");
    g_autofree char *page = item->page ? g_strdup_printf(_(", sheet %u"), item->page) : NULL;
    return item->page > 1 ? g_strdup(page) : g_strconcat(separator, item->text, page, NULL);
}

GpssCaption *gpss_caption_new(const GpssItem *item, bool continued)
{
    GpssCaption *caption = g_new(GpssCaption, 1);
    caption->counter =
        item->kind == GPSS_ITEM_TABLE ? C_("caption", "Table") : C_("caption", "Figure");
    const char *word = continued ? C_("caption", "Continuation of Table") : caption->counter;
    caption->before = g_strconcat(word, " ", item->chapter, *item->chapter ? "." : "", NULL);
    caption->number = item->number;
    caption->after = continued ? g_strdup("") : dup_caption_ending(item);
    caption->repeats = continued || item->page > 1;
    caption->restarts = item->restarts && !continued;
    return caption;
}

char *gpss_caption_to_text(const GpssCaption *caption)
{
    return g_strdup_printf("%s%u%s", caption->before, caption->number, caption->after);
}

void gpss_caption_free(GpssCaption *caption)
{
    g_free(caption->before);
    g_free(caption->after);
    g_free(caption);
}
