#include "app/document/journal.h"

#include "base/i18n.h"
#include "debug/inspect/naming.h"
#include "report/run-results.h"

enum {
    MAX_LINES = 2 * GPSS_UPDATE_MAX_LINES,
    /* A text view lays a line out whole, however long. */
    MAX_ENTRY_CHARACTERS = 4000,
};

static const char *const tag_names[] = {
    [GPSS_LINE_OUTPUT] = NULL,
    [GPSS_LINE_TYPED] = "typed",
    [GPSS_LINE_NOTE] = "note",
    [GPSS_LINE_ERROR] = "error",
};

GtkTextBuffer *wb_journal_new(void)
{
    GtkTextBuffer *journal = gtk_text_buffer_new(NULL);

    gtk_text_buffer_set_enable_undo(journal, FALSE);
    /* Both colours read well on a light and on a dark background. */
    gtk_text_buffer_create_tag(journal, "typed", "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(journal, "note", "foreground", "#808086", NULL);
    gtk_text_buffer_create_tag(journal, "error", "foreground", "#e8444e", NULL);
    return journal;
}

static void append_entry(GString *out, GpssLineKind kind, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    bool too_long = g_utf8_strlen(g_strchomp(valid), -1) > MAX_ENTRY_CHARACTERS;

    if (too_long)
        *g_utf8_offset_to_pointer(valid, MAX_ENTRY_CHARACTERS) = '\0';
    g_string_append_printf(out, "\n%s%s%s", kind == GPSS_LINE_TYPED ? "> " : "", valid,
                           too_long ? "…" : "");
}

/* Each entry starts with its line break, so that no empty line is left at the end. */
static void insert_entries(GtkTextBuffer *journal, GpssLineKind kind, const char *entries)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_end_iter(journal, &end);
    gtk_text_buffer_insert_with_tags_by_name(journal, &end,
                                             gtk_text_iter_is_start(&end) ? entries + 1 : entries,
                                             -1, tag_names[kind], NULL);

    int excess = gtk_text_buffer_get_line_count(journal) - MAX_LINES;
    if (excess > 0) {
        gtk_text_buffer_get_start_iter(journal, &start);
        gtk_text_buffer_get_iter_at_line(journal, &end, excess);
        gtk_text_buffer_delete(journal, &start, &end);
    }
}

void wb_journal_add(GtkTextBuffer *journal, GpssLineKind kind, const char *text)
{
    g_autoptr(GString) entry = g_string_new(NULL);

    append_entry(entry, kind, text);
    insert_entries(journal, kind, entry->str);
}

static void add_lines(GtkTextBuffer *journal, const GList *lines)
{
    g_autoptr(GString) entries = g_string_new(NULL);

    for (const GList *link = lines; link; link = link->next) {
        const GpssJournalLine *line = link->data;

        append_entry(entries, line->kind, line->text);
        if (!link->next || ((const GpssJournalLine *)link->next->data)->kind != line->kind) {
            insert_entries(journal, line->kind, entries->str);
            g_string_truncate(entries, 0);
        }
    }
}

static void add_ending(GtkTextBuffer *journal, const GpssMoment *moment)
{
    GpssNumberText clock = gpss_name_time(moment->snapshot->clock);
    GpssNumberText blocks = gpss_number_count(moment->snapshot->position);
    g_autofree char *text = NULL;

    if (moment->stop)
        text = gpss_run_describe_stop(moment->snapshot->model, &moment->stop->diagnostic);
    else if (moment->phase == GPSS_PHASE_STOPPED)
        text =
            g_strdup_printf(_("Stopped at clock %s. Block entries: %s."), clock.text, blocks.text);
    else
        text =
            g_strdup_printf(_("Finished at clock %s. Block entries: %s."), clock.text, blocks.text);
    wb_journal_add(journal, moment->stop ? GPSS_LINE_ERROR : GPSS_LINE_NOTE, text);
}

void wb_journal_add_update(GtkTextBuffer *journal, const GpssRunUpdate *update)
{
    if (update->lines_lost > 0) {
        g_autofree char *text =
            g_strdup_printf(P_("%s line came too fast to be kept.",
                               "%s lines came too fast to be kept.", update->lines_lost),
                            gpss_number_count(update->lines_lost).text);
        wb_journal_add(journal, GPSS_LINE_NOTE, text);
    }
    add_lines(journal, update->lines.head);
    if (update->ending == update->moment->snapshot)
        add_ending(journal, update->moment);
}
