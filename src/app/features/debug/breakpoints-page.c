/* All the breakpoints, and a form for those that stand on no line. */
#include "app/features/debug/page.h"

#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"
#include "debug/inspect/naming.h"

static const struct {
    GpssBreakKind kind;
    const char *title, *example;
} choices[] = {
    {GPSS_BREAK_TIME, N_("When the clock reaches"), "480"},
    {GPSS_BREAK_XACT, N_("When this transaction moves"), "12"},
    {GPSS_BREAK_EXPRESSION, N_("When this becomes true"), "Q$Line > 5"},
};

typedef struct {
    const WbDebugState *state;
    GtkDropDown *kind;
    GtkWidget *entry;
    GtkLabel *problem;
    GtkListBox *list;
    GPtrArray *shown; /* the titles of its rows */
} Page;

static void remove_breakpoint(guint index, gpointer data)
{
    WbRun *run = ((Page *)data)->state->run;
    g_autoptr(GArray) lines = wb_run_list_breakpoint_lines(run);

    if (index < lines->len)
        wb_run_toggle_breakpoint(run, g_array_index(lines, WbLine, index));
    else
        wb_run_remove_other_breakpoint(run, index - lines->len);
}

static char *describe_line(const WbDebugState *state, WbLine line)
{
    const GpssModel *model = wb_document_get_model(state->document);
    const char *condition = wb_run_get_breakpoint_condition(state->run, line);
    const GpssStatement *block = wb_line_find_block(line, model);
    g_autofree char *place = block && block->span.line == line.number
                                 ? gpss_name_block(model, block->block)
                                 : g_strdup_printf(_("Line %d"), line.number);

    return condition ? g_strdup_printf(C_("breakpoint", "%s, if %s"), place, condition)
                     : g_steal_pointer(&place);
}

static char *describe_other(const GpssBreakpoint *breakpoint)
{
    if (breakpoint->kind == GPSS_BREAK_TIME)
        return g_strdup_printf(_("When the clock reaches %s"),
                               gpss_number_brief(breakpoint->time, 6).text);
    if (breakpoint->kind == GPSS_BREAK_XACT)
        return g_strdup_printf(_("When transaction %s moves"),
                               gpss_name_xact(breakpoint->xact).text);
    return g_strdup_printf(_("When %s becomes true"), breakpoint->condition);
}

static void add_condition_button(GtkLabel *detail, WbLine line)
{
    GtkWidget *button = wb_icon_button_new("document-edit-symbolic", _("Edit the Condition"));

    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), wb_line_to_variant(line));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.edit-breakpoint");
    gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(detail))), button,
                               GTK_WIDGET(detail));
}

static void refresh(GtkWidget *widget)
{
    Page *page = wb_debug_page_get_data(widget);
    WbRun *run = page->state->run;
    g_autoptr(GArray) lines = wb_run_list_breakpoint_lines(run);
    const GArray *others = wb_run_get_other_breakpoints(run);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(titles, describe_line(page->state, g_array_index(lines, WbLine, i)));
    for (guint i = 0; i < others->len; i++)
        g_ptr_array_add(titles, describe_other(&g_array_index(others, GpssBreakpoint, i)));
    if (!wb_debug_page_replace_titles(&page->shown, titles))
        return;

    wb_debug_page_clear_list(page->list);
    for (guint i = 0; i < titles->len; i++) {
        GtkLabel *detail =
            wb_debug_page_add_row(page->list, titles->pdata[i], remove_breakpoint, page);

        if (i < lines->len)
            add_condition_button(detail, g_array_index(lines, WbLine, i));
    }
}

/* NULL if it is well formed; otherwise what is wrong. The text becomes its condition. */
static char *parse(WbRun *run, char *text, GpssBreakpoint *breakpoint)
{
    g_autoptr(GError) error = NULL;

    switch (breakpoint->kind) {
    case GPSS_BREAK_TIME:
        if (!gpss_number_parse(text, &breakpoint->time) || breakpoint->time <= 0)
            return gpss_number_explain_refusal(text, _("Type a time above zero, such as 480."));
        return NULL;
    case GPSS_BREAK_XACT:
        if (!gpss_number_parse_whole(text, 1, INT64_MAX, &breakpoint->xact))
            return gpss_number_explain_refusal(text, _("Type a transaction’s number, such as 12."));
        return NULL;
    default:
        breakpoint->condition = text;
        return wb_run_check_expression(run, text, &error) ? NULL : g_strdup(error->message);
    }
}

static void add_cb(Page *page)
{
    GtkEditable *entry = GTK_EDITABLE(page->entry);
    GpssBreakpoint breakpoint = {choices[gtk_drop_down_get_selected(page->kind)].kind};
    g_autofree char *text = wb_entry_dup_trimmed(entry);
    g_autofree char *problem = parse(page->state->run, text, &breakpoint);

    wb_label_show(page->problem, problem);
    if (!problem) {
        wb_run_add_other_breakpoint(page->state->run, &breakpoint);
        gtk_editable_set_text(entry, "");
    }
}

static void kind_chosen_cb(Page *page)
{
    gtk_entry_set_placeholder_text(GTK_ENTRY(page->entry),
                                   choices[gtk_drop_down_get_selected(page->kind)].example);
    wb_label_show(page->problem, NULL);
}

static GtkWidget *build_form(Page *page)
{
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    const char *titles[G_N_ELEMENTS(choices) + 1] = {NULL};

    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++)
        titles[i] = _(choices[i].title);
    page->kind = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(titles));
    wb_name_widget(page->kind, _("Kind of breakpoint"));
    gtk_box_append(GTK_BOX(form), GTK_WIDGET(page->kind));
    page->entry = wb_debug_page_add_entry(form, _("Time, transaction or expression"), _("Add"));
    g_signal_connect_swapped(page->kind, "notify::selected", G_CALLBACK(kind_chosen_cb), page);
    g_signal_connect_swapped(page->entry, "activate", G_CALLBACK(add_cb), page);
    return form;
}

static void page_free(gpointer data)
{
    g_clear_pointer(&((Page *)data)->shown, g_ptr_array_unref);
    g_free(data);
}

static GtkWidget *build(const WbDebugState *state)
{
    Page *page = g_new0(Page, 1);
    GtkWidget *column = wb_debug_page_new_column();

    page->state = state;
    gtk_box_append(GTK_BOX(column), build_form(page));
    page->problem = wb_debug_page_add_label(column, NULL, "error");
    page->list = wb_debug_page_add_list(column);
    wb_debug_page_add_label(
        column,
        _("To pause at a block, click beside its line number or on the diagram, or "
          "press F9. Shift+F9 adds a condition."),
        "dim-label");
    kind_chosen_cb(page);
    return wb_debug_page_bind(wb_debug_page_new_scroller(column), page, page_free);
}

const WbDebugPage wb_breakpoints_page = {"breakpoints", NC_("debug page", "Breakpoints"), false,
                                         build, refresh};
