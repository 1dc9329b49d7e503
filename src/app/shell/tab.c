#include "app/shell/tab.h"

#include "app/document/document-file.h"
#include "app/document/parts.h"
#include "app/editor/editor.h"
#include "app/shell/drafts.h"
#include "app/support/preferences.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/notice.h"
#include "base/i18n.h"

G_DEFINE_FINAL_TYPE(WbTab, wb_tab, GTK_TYPE_BOX)

char *wb_dup_document_label(WbDocument *document)
{
    return g_strconcat(wb_document_is_modified(document) ? "• " : "",
                       wb_document_get_title(document), NULL);
}

void wb_tab_give_up_changes(WbTab *self)
{
    if (self->discarded && wb_document_is_modified(self->document))
        wb_document_discard(wb_document_get_main(self->document));
}

void wb_tab_reload(WbTab *self, const char *encoding)
{
    g_autoptr(GError) error = NULL;
    if (wb_document_reload(self->document, encoding, &error))
        wb_notice_show(WB_NOTICE(self->disk_notice), NULL, NULL, NULL);
    else
        wb_show_message(GTK_WIDGET(self), _("Could Not Open"), error->message);
}

static void code_page_changed_cb(WbTab *self)
{
    WbDocument *document = self->document;
    if (!gpss_encoding_is_unicode(wb_document_get_format(document)->encoding) &&
        !wb_document_is_modified(document))
        wb_tab_reload(self, NULL);
}

static void announce_reload(WbTab *self)
{
    g_autofree char *text = g_strdup_printf(_("“%s” changed on disk and was reloaded"),
                                            wb_document_get_title(self->document));
    wb_toast(GTK_WIDGET(self), text);
}

void wb_tab_check_disk(WbTab *self)
{
    WbNotice *notice = WB_NOTICE(self->disk_notice);
    WbDocument *document = self->document;
    WbDiskState state = wb_document_check_disk(document);
    if (state == WB_DISK_SAME) {
        wb_notice_show(notice, NULL, NULL, NULL);
    } else if (state == WB_DISK_GONE) {
        /* The only copy is now here. */
        gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(wb_document_get_buffer(document)), TRUE);
        wb_notice_show(notice, _("The file has been moved or deleted."), _("_Save"), "win.save");
    } else if (!wb_document_is_modified(document) && wb_document_reload(document, NULL, NULL)) {
        wb_notice_show(notice, NULL, NULL, NULL);
        announce_reload(self);
    } else {
        wb_notice_show(notice, _("Another program has changed the file."), _("_Reload"),
                       "win.reload");
    }
}

static void project_problem_cb(WbTab *self)
{
    wb_notice_show(WB_NOTICE(self->project_notice), wb_document_get_project_problem(self->document),
                   NULL, NULL);
}

static void wb_tab_finalize(GObject *object)
{
    WbTab *self = WB_TAB(object);
    g_object_unref(self->document);
    g_free(self->saving_path);
    G_OBJECT_CLASS(wb_tab_parent_class)->finalize(object);
}

static void wb_tab_class_init(WbTabClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_tab_finalize;
}

static void wb_tab_init(WbTab *self)
{
    self->disk_notice = g_object_new(WB_TYPE_NOTICE, NULL);
    self->project_notice = g_object_new(WB_TYPE_NOTICE, NULL);
    gtk_box_append(GTK_BOX(self), self->disk_notice);
    gtk_box_append(GTK_BOX(self), self->project_notice);
}

WbTab *wb_tab_new(WbDocument *document)
{
    WbTab *self = g_object_new(WB_TYPE_TAB, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->document = g_object_ref(document);
    self->editor = wb_editor_new(document);
    gtk_widget_set_vexpand(self->editor, TRUE);
    gtk_box_append(GTK_BOX(self), self->editor);

    g_signal_connect_object(document, "disk-touched", G_CALLBACK(wb_tab_check_disk), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "project-problem", G_CALLBACK(project_problem_cb), self,
                            G_CONNECT_SWAPPED);
    project_problem_cb(self);
    g_signal_connect_object(wb_get_preferences(), "changed::code-page",
                            G_CALLBACK(code_page_changed_cb), self, G_CONNECT_SWAPPED);
    wb_drafts_follow(document);
    return self;
}
