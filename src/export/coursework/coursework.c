#include "export/coursework/coursework.h"

#include "base/i18n.h"
#include "export/coursework/catalogue-private.h"
#include "export/structure.h"

typedef struct {
    const GpssCoursework *wanted;
    const GpssOutline *outline;
    GpssPaper *paper;
    GHashTable *written;   /* keys */
    const char *section;   /* the outline's present one, or NULL */
    char *entries_section; /* the subheading that the last entry brought, or NULL */
    guint line;
} Composer;

static void begin_section(Composer *self, const char *section)
{
    self->section = section;
    g_clear_pointer(&self->entries_section, g_free);
}

/* An entry that has a line of its own is not given by its group too. */
static bool is_due(const Composer *self, const GpssEntry *entry, const char *line_key)
{
    return (g_str_equal(entry->key, line_key) ||
            gpss_outline_find(self->outline, GPSS_LINE_ITEM, entry->key) < 0) &&
           g_hash_table_add(self->written, g_strdup(entry->key));
}

static void write_entry(Composer *self, const GpssEntry *entry)
{
    if (entry->section && g_strcmp0(entry->section, self->entries_section) != 0 &&
        self->outline->start != GPSS_OUTLINE_SUMMARY &&
        g_strcmp0(entry->section, self->section) != 0) {
        g_autofree char *heading = self->section
                                       ? g_strdup_printf("%s: %s", self->section, entry->section)
                                       : g_strdup(entry->section);
        gpss_paper_add_heading(self->paper, 2, heading);
        g_free(self->entries_section);
        self->entries_section = g_strdup(entry->section);
    }
    g_autoptr(GError) error = NULL;
    if (!gpss_catalogue_write_entry(self->wanted->catalogue, entry, self->paper, &error))
        gpss_paper_warn(self->paper, _("“%s” is left out. %s"),
                        entry->section ? entry->section : entry->title, error->message);
}

static void write_item(Composer *self, const char *key)
{
    GpssPaper *paper = self->paper;
    bool is_group = gpss_key_is_group(key), warns = self->wanted->parts_are_chosen;
    const char *title = is_group ? gpss_key_get_group_title(key) : key;
    if (self->wanted->format == GPSS_FORMAT_XLSX && !gpss_key_has_tables(key)) {
        if (warns && !g_str_equal(key, "record"))
            gpss_paper_warn(paper, _("“%s” is left out. %s"), title,
                            _("A workbook holds only tables."));
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) entries = gpss_catalogue_list(self->wanted->catalogue, key, false, &error);
    if (!entries) {
        gpss_paper_warn(paper, _("“%s” is left out. %s"), key, error->message);
        return;
    }
    guint n_items = paper->items->len, n_warnings = paper->warnings->len;
    for (guint i = 0; i < entries->len; i++)
        if (is_due(self, entries->pdata[i], key))
            write_entry(self, entries->pdata[i]);
    if (!is_group && entries->len == 0)
        gpss_paper_warn(paper, _("The project has no “%s” now."), key);
    else if (is_group && warns && paper->items->len == n_items &&
             paper->warnings->len == n_warnings)
        gpss_paper_warn(paper, _("“%s” is left out. %s"), title, gpss_key_explain_lack(key));
}

static void write_line(Composer *self, const GpssOutlineLine *line)
{
    GpssPaper *paper = self->paper;
    if (gpss_line_kind_get_level(line->kind) < 3)
        begin_section(self, line->kind == GPSS_LINE_SECTION ? line->text : NULL);
    switch (line->kind) {
    case GPSS_LINE_ITEM:
        write_item(self, line->text);
        break;
    case GPSS_LINE_CHAPTER:
        gpss_paper_add_chapter(paper, GPSS_LOOK_CHAPTER, line->text);
        break;
    case GPSS_LINE_HEADING:
        gpss_paper_add_chapter(paper, GPSS_LOOK_PLAIN, line->text);
        break;
    case GPSS_LINE_APPENDIX:
        gpss_paper_add_chapter(paper, GPSS_LOOK_APPENDIX, line->text);
        break;
    case GPSS_LINE_FRONT:
        gpss_paper_add_chapter(paper, GPSS_LOOK_FRONT, line->text);
        break;
    case GPSS_LINE_SECTION:
        gpss_paper_add_heading(paper, 2, line->text);
        break;
    case GPSS_LINE_PROMPT:
        /* Nobody can write in a PDF, which is therefore final, unless it is a term paper's plan. */
        if (self->wanted->format != GPSS_FORMAT_PDF || paper->has_title_page)
            gpss_paper_add_prompt(paper, line->text);
        break;
    case GPSS_LINE_TEXT:
        gpss_paper_add_text(paper, line->text);
        break;
    case GPSS_LINE_TITLE_PAGE:
        break;
    case GPSS_LINE_CONTENTS:
        gpss_paper_add_contents(paper, line->text);
        break;
    }
}

/* Headings come and go, so an item is traced to its line by a mark and not by its place. */
static void claim_items(const Composer *self)
{
    for (guint i = self->paper->items->len; i > 0; i--) {
        GpssItem *item = &g_array_index(self->paper->items, GpssItem, i - 1);
        if (item->outline_line)
            break;
        item->outline_line = self->line + 1;
    }
}

static void find_places(const GpssPaper *paper, guint n_lines, GArray *places)
{
    g_array_set_size(places, n_lines);
    for (guint i = 0; i < n_lines; i++)
        g_array_index(places, int, i) = -1;
    for (guint i = paper->items->len; i > 0; i--)
        g_array_index(places, int, gpss_paper_get_item(paper, i - 1)->outline_line - 1) =
            (int)i - 1;
}

static char *dup_title(const GpssCoursework *wanted)
{
    if (wanted->outline->title)
        return g_strdup(wanted->outline->title);
    const GpssAssembly *own = gpss_catalogue_get_assembly(wanted->catalogue, NULL, NULL);
    return g_strdup_printf(_("Simulation model %s"), own->model->files[0].base_name);
}

static bool has_charts(const GpssOutline *outline)
{
    for (guint i = 0; i < outline->lines->len; i++) {
        const GpssOutlineLine *line = gpss_outline_get_line(outline, i);
        if (line->kind == GPSS_LINE_ITEM &&
            g_str_has_prefix(gpss_key_split(line->text, NULL), "chart"))
            return true;
    }
    return false;
}

GpssPaper *gpss_coursework_build(const GpssCoursework *wanted, GArray *places, GError **error)
{
    gpss_catalogue_begin(wanted->catalogue);
    wanted->catalogue->spares_charts = wanted->parts_are_chosen && !has_charts(wanted->outline);
    g_autoptr(GpssOutline) outline = wanted->format == GPSS_FORMAT_XLSX && !wanted->parts_are_chosen
                                         ? gpss_outline_new_for_parts(NULL, NULL)
                                         : gpss_outline_fill(wanted->outline, wanted->catalogue);
    g_autofree char *title = dup_title(wanted);
    g_autoptr(GpssPaper) paper = gpss_paper_new(title);
    paper->figure_style = wanted->figure_style;
    int title_page = gpss_outline_find(outline, GPSS_LINE_TITLE_PAGE, NULL);
    if (title_page >= 0)
        gpss_paper_add_title_page(paper, gpss_outline_get_line(outline, (guint)title_page)->text);

    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Composer self = {wanted, outline, paper, written, .line = (guint)title_page};
    claim_items(&self);
    for (guint i = 0; i < outline->lines->len && gpss_catalogue_check(wanted->catalogue, NULL);
         i++) {
        self.line = i;
        write_line(&self, gpss_outline_get_line(outline, i));
        claim_items(&self);
    }
    g_free(self.entries_section);
    if (!gpss_catalogue_check(wanted->catalogue, error))
        return NULL;
    gpss_paper_drop_empty_headings(paper);
    gpss_paper_number(paper, wanted->chapter);
    if (places)
        find_places(paper, outline->lines->len, places);
    gpss_catalogue_add_properties(wanted->catalogue, paper);
    return g_steal_pointer(&paper);
}

GpssPaper *gpss_coursework_export(const GpssCoursework *wanted, const char *path,
                                  GCancellable *cancellable, GError **error)
{
    GpssCoursework held = *wanted;
    if (!gpss_paper_format_for_path(path, &held.format, error))
        return NULL;
    g_autoptr(GpssPaper) paper = gpss_coursework_build(&held, NULL, error);
    g_auto(GpssProgress) progress = gpss_catalogue_get_progress(wanted->catalogue);
    gpss_progress_begin(&progress);
    return paper && gpss_paper_save(paper, path, cancellable, error) ? g_steal_pointer(&paper)
                                                                     : NULL;
}
