#include "app/features/editing/commands.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/editor/appearance.h"
#include "app/editor/completion.h"
#include "app/editor/editor.h"
#include "app/features/editing/definitions-window.h"
#include "app/features/editing/navigation.h"
#include "app/features/editing/print.h"
#include "app/features/editing/reference-window.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "lang/editing/comment.h"
#include "lang/format.h"

static WbEditor *editor_of(gpointer window)
{
    return WB_EDITOR(wb_window_get_editor(window));
}

static WbDocument *file_of(gpointer window)
{
    return wb_editor_get_document(editor_of(window));
}

static GtkTextBuffer *buffer_of(gpointer window)
{
    return GTK_TEXT_BUFFER(wb_document_get_buffer(file_of(window)));
}

static bool can_edit(gpointer window)
{
    return !wb_document_is_report(wb_window_get_document(window));
}

static void find(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_search_bar_open(wb_editor_get_search_bar(editor_of(window)), false);
}

static void replace(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_search_bar_open(wb_editor_get_search_bar(editor_of(window)), true);
}

static void find_next(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_search_bar_move(wb_editor_get_search_bar(editor_of(window)), true);
}

static void find_previous(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_search_bar_move(wb_editor_get_search_bar(editor_of(window)), false);
}

static void go_to_line(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_navigation_ask_line(editor_of(window));
}

static void go_to_definition(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_navigation_go_to_definition(editor_of(window));
}

static void find_uses(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_navigation_show_uses(editor_of(window));
}

static void show_outline(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_navigation_show_outline(editor_of(window));
}

static void next_problem(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_navigation_go_to_next_problem(editor_of(window));
}

static void rename_name(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_navigation_ask_rename(editor_of(window));
}

static void fix(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    WbAnalysis *analysis = wb_document_get_analysis(wb_window_get_document(window));

    wb_analysis_update(analysis);
    g_autoptr(GPtrArray) problems = wb_analysis_find_problems(
        analysis, wb_editor_get_cursor(editor_of(window), wb_analysis_get_model(analysis)));
    for (guint i = 0; i < problems->len; i++) {
        WbProblem *problem = problems->pdata[i];

        if (problem->fix) {
            wb_document_apply_edits(wb_window_get_document(window), problem->fix);
            return;
        }
    }
    wb_toast(window, _("There is no ready fix for this line"));
}

static void align_columns(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    WbDocument *document = file_of(window);
    GpssSettings settings = wb_document_get_settings(wb_window_get_document(window));

    if (!can_edit(window))
        return;
    g_autofree char *text = wb_document_dup_text(document);
    g_autofree char *aligned = gpss_format(text, &settings, GPSS_FORMAT_DEFAULT);
    wb_document_replace_text(document, aligned);
}

static void toggle_comment(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GtkTextIter start, end;

    if (!can_edit(window))
        return;
    /* A selection that ends where a line begins leaves that line out. */
    if (gtk_text_buffer_get_selection_bounds(buffer_of(window), &start, &end) &&
        gtk_text_iter_starts_line(&end))
        gtk_text_iter_backward_char(&end);
    gtk_text_iter_set_line_offset(&start, 0);
    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);

    g_autofree char *lines = gtk_text_iter_get_slice(&start, &end);
    g_autofree char *toggled = gpss_toggle_comment(lines);
    GtkTextIter first, last;
    gtk_text_buffer_get_bounds(buffer_of(window), &first, &last);
    g_autofree char *above = gtk_text_iter_get_slice(&first, &start);
    g_autofree char *below = gtk_text_iter_get_slice(&end, &last);
    g_autofree char *text = g_strconcat(above, toggled, below, NULL);
    wb_document_replace_text(file_of(window), text);
}

static void insert_snippet(GSimpleAction *action, GVariant *id, gpointer window)
{
    const GpssSnippet *snippet = gpss_snippet_find(g_variant_get_string(id, NULL));

    if (snippet && can_edit(window))
        wb_insert_snippet(wb_editor_get_view(editor_of(window)), snippet);
}

static void zoom_in(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_appearance_zoom(1);
}

static void zoom_out(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_appearance_zoom(-1);
}

static void zoom_reset(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_appearance_zoom(0);
}

static void print(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    wb_print_listing(window, file_of(window));
}

static void show_definitions(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (can_edit(window))
        wb_show_definitions(window, wb_window_get_document(window));
}

static void show_reference(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (!wb_window_get_document(window) || !can_edit(window)) {
        wb_reference_window_show(window, NULL);
        return;
    }
    GtkTextIter cursor = wb_buffer_get_cursor(buffer_of(window));
    GpssPlace place = wb_iter_find_place(&cursor);
    wb_reference_window_show(window, &place);
}

#define ON_TEXT WB_COMMAND_NEEDS_DOCUMENT
#define KEY_ONLY (WB_COMMAND_NEEDS_DOCUMENT | WB_COMMAND_NO_MENU)

static const WbCommand commands[] = {
    {{"print", print}, N_("_Print…"), "<Control>p", WB_GROUP_FILE, ON_TEXT},
    {{"find", find}, N_("_Find…"), "<Control>f", WB_GROUP_EDIT, ON_TEXT},
    {{"replace", replace}, N_("Find and _Replace…"), "<Control>h", WB_GROUP_EDIT, ON_TEXT},
    {{"find-next", find_next}, N_("Next Match"), "<Control>g F3", WB_GROUP_EDIT, KEY_ONLY},
    {{"find-previous", find_previous},
     N_("Previous Match"),
     "<Shift><Control>g <Shift>F3",
     WB_GROUP_EDIT,
     KEY_ONLY},
    {{"go-to-line", go_to_line}, N_("Go to _Line…"), "<Control>i", WB_GROUP_EDIT, ON_TEXT},
    {{"outline", show_outline}, N_("_Outline"), "<Shift><Control>o", WB_GROUP_EDIT, ON_TEXT},
    {{"go-to-definition", go_to_definition},
     N_("Go to _Definition"),
     "F12",
     WB_GROUP_EDIT,
     ON_TEXT},
    {{"find-uses", find_uses}, N_("Find _Uses"), "<Shift>F12", WB_GROUP_EDIT, ON_TEXT},
    {{"rename", rename_name}, N_("Re_name…"), "F2", WB_GROUP_EDIT, ON_TEXT},
    {{"definitions", show_definitions}, N_("_Table of Definitions…"), NULL, WB_GROUP_EDIT, ON_TEXT},
    {{"next-problem", next_problem}, N_("Ne_xt Problem"), "F4", WB_GROUP_EDIT, ON_TEXT},
    {{"fix", fix}, N_("F_ix This Line"), "<Control>period", WB_GROUP_EDIT, ON_TEXT},
    {{"align-columns", align_columns},
     N_("_Align Columns"),
     "<Shift><Control>f",
     WB_GROUP_EDIT,
     ON_TEXT},
    {{"toggle-comment", toggle_comment},
     N_("Toggle _Comment"),
     "<Control>slash",
     WB_GROUP_EDIT,
     ON_TEXT},
    {{"insert-snippet", insert_snippet, "s"}, NULL, NULL, WB_GROUP_EDIT, KEY_ONLY},
    {{"zoom-in", zoom_in},
     N_("_Larger Text"),
     "<Control>plus <Control>equal <Control>KP_Add",
     WB_GROUP_VIEW},
    {{"zoom-out", zoom_out},
     N_("_Smaller Text"),
     "<Control>minus <Control>KP_Subtract",
     WB_GROUP_VIEW},
    {{"zoom-reset", zoom_reset}, N_("_Usual Text Size"), "<Control>0", WB_GROUP_VIEW},
    {{"reference", show_reference}, N_("_Language Reference"), "F1", WB_GROUP_HELP},
};

static GMenuModel *new_context_menu(void)
{
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) snippets = g_menu_new();

    for (const GpssSnippet *snippet = gpss_snippets; snippet->id; snippet++) {
        g_autofree char *action = g_strconcat("win.insert-snippet::", snippet->id, NULL);

        g_menu_append(snippets, _(snippet->title), action);
    }
    g_menu_append(menu, _("Go to _Definition"), "win.go-to-definition");
    g_menu_append(menu, _("Find _Uses"), "win.find-uses");
    g_menu_append(menu, _("Re_name…"), "win.rename");
    g_menu_append(menu, _("Give a Number a Slider"), "win.add-slider");
    g_menu_append_submenu(menu, _("Insert _Snippet"), G_MENU_MODEL(snippets));
    g_menu_append(menu, _("_Language Reference"), "win.reference");
    return G_MENU_MODEL(menu);
}

static void add_context_menu(WbWindow *window)
{
    if (!wb_window_get_document(window) || !can_edit(window))
        return;
    GtkTextView *view = GTK_TEXT_VIEW(wb_editor_get_view(editor_of(window)));
    if (!gtk_text_view_get_extra_menu(view)) {
        g_autoptr(GMenuModel) menu = new_context_menu();
        gtk_text_view_set_extra_menu(view, menu);
    }
}

void wb_editing_attach(WbWindow *window)
{
    wb_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
    g_signal_connect(window, "notify::document", G_CALLBACK(add_context_menu), NULL);
}
