#include "app/features/editing/navigation.h"

#include "app/document/analysis.h"
#include "app/document/parts.h"
#include "app/features/editing/rename-dialog.h"
#include "app/shell/window.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"
#include "lang/editing/links.h"
#include "lang/editing/outline.h"
#include "lang/editing/uses.h"

static GtkTextBuffer *get_buffer(WbEditor *editor)
{
    return GTK_TEXT_BUFFER(wb_document_get_buffer(wb_editor_get_document(editor)));
}

static WbDocument *get_main(WbEditor *editor)
{
    return wb_document_get_main(wb_editor_get_document(editor));
}

/* A name can only be followed through the whole model. */
static GpssModel *translate(WbEditor *editor)
{
    wb_document_reopen_model(get_main(editor));
    return wb_document_translate(get_main(editor));
}

static GpssSpan get_cursor(WbEditor *editor)
{
    return wb_editor_get_cursor(editor, wb_document_get_model(get_main(editor)));
}

/* 0 unless the entry holds a positive number. */
static int read_line_number(GtkWidget *entry)
{
    int64_t line = 0;

    gpss_number_parse_whole(gtk_editable_get_text(GTK_EDITABLE(entry)), 1, G_MAXINT, &line);
    return (int)line;
}

static void check_line_number(GtkWidget *entry, GtkWidget *dialog)
{
    wb_enable_answer(dialog, read_line_number(entry) > 0);
}

static void line_given(gpointer editor, const char *answer, GtkWidget *entry)
{
    GpssSpan span = {
        .line = MIN(read_line_number(entry), gtk_text_buffer_get_line_count(get_buffer(editor))),
        .column = 1};

    wb_editor_select(editor, span);
}

void wb_navigation_ask_line(WbEditor *editor)
{
    g_autofree char *body =
        g_strdup_printf(_("From 1 to %d."), gtk_text_buffer_get_line_count(get_buffer(editor)));
    g_autofree char *line = g_strdup_printf("%d", get_cursor(editor).line);
    GtkWidget *entry = wb_dialog_entry_new(_("Line number"), line, NULL);
    GtkWidget *dialog =
        wb_ask_for(GTK_WIDGET(editor), _("Go to Line"), body, entry, _("_Go"), line_given, editor);

    g_signal_connect_object(entry, "changed", G_CALLBACK(check_line_number), dialog, 0);
}

void wb_navigation_show_outline(WbEditor *editor)
{
    const GpssModel *model = wb_document_translate(get_main(editor));
    g_autoptr(GArray) outline = gpss_outline_new(model, get_cursor(editor).file);

    if (outline->len > 0)
        wb_editor_pick(editor, _("Outline"), outline);
    else
        wb_toast(GTK_WIDGET(editor), _("The model has no segments, labels or commands yet"));
}

void wb_navigation_go_to_next_problem(WbEditor *editor)
{
    WbAnalysis *analysis = wb_document_get_analysis(get_main(editor));
    GListModel *problems = wb_analysis_get_problems(analysis);

    wb_analysis_update(analysis);
    g_autoptr(WbProblem) next = g_list_model_get_item(problems, 0);
    for (guint i = 0; i < g_list_model_get_n_items(problems); i++) {
        g_autoptr(WbProblem) problem = g_list_model_get_item(problems, i);

        if (gpss_span_compare(problem->span, get_cursor(editor)) > 0) {
            g_set_object(&next, problem);
            break;
        }
    }
    if (next)
        wb_editor_go_to(editor, &next->span);
    else
        wb_toast(GTK_WIDGET(editor), _("The model has no problems"));
}

/* Tells the user and gives NULL if the cursor is on no name. */
static GArray *find_uses(WbEditor *editor)
{
    const GpssModel *model = translate(editor);
    GArray *uses = gpss_uses_find(model, get_cursor(editor));

    if (!uses)
        wb_toast(GTK_WIDGET(editor), _("Put the cursor on a name, in a line that has no errors."));
    return uses;
}

static char *dup_name(WbEditor *editor, const GArray *uses)
{
    return gpss_model_dup_text(translate(editor), g_array_index(uses, GpssNameUse, 0).span);
}

/* False unless the cursor is on a line that names a file, and on no name there. */
static bool open_linked_file(WbEditor *editor)
{
    const GpssModel *model = translate(editor);
    GpssSpan cursor = get_cursor(editor);
    g_autoptr(GArray) uses = gpss_uses_find(model, cursor);
    g_autoptr(GpssFiles) files = wb_document_new_files(get_main(editor));
    g_autofree char *path =
        uses ? NULL : gpss_model_dup_linked_path(model, cursor.file, cursor.line, files);
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;

    /* Even a CSV opens as text, since that is how the model reads it. */
    if (file)
        wb_window_open(WB_WINDOW(gtk_widget_get_root(GTK_WIDGET(editor))), file);
    return file != NULL;
}

void wb_navigation_go_to_definition(WbEditor *editor)
{
    if (open_linked_file(editor))
        return;
    g_autoptr(GArray) uses = find_uses(editor);

    if (!uses)
        return;
    const GpssNameUse *definition = gpss_uses_find_definition(uses, get_cursor(editor));
    if (definition) {
        wb_editor_go_to(editor, &definition->span);
    } else {
        g_autofree char *name = dup_name(editor, uses);
        g_autofree char *text = g_strdup_printf(_("Nothing defines %s"), name);

        wb_toast(GTK_WIDGET(editor), text);
    }
}

void wb_navigation_show_uses(WbEditor *editor)
{
    g_autoptr(GArray) uses = find_uses(editor);

    if (!uses)
        return;
    g_autofree char *name = dup_name(editor, uses);
    g_autofree char *heading =
        g_strdup_printf(P_("%s: %u place", "%s: %u places", uses->len), name, uses->len);
    g_autoptr(GArray) landmarks = gpss_outline_new_for_uses(translate(editor), uses);
    wb_editor_pick(editor, heading, landmarks);
}

void wb_navigation_ask_rename(WbEditor *editor)
{
    g_autoptr(GArray) uses = find_uses(editor);
    if (uses)
        wb_ask_rename(GTK_WIDGET(editor), get_main(editor), uses);
}
