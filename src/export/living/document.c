#include "export/living/document.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/living/merge.h"
#include "export/markdown.h"
#include "source/disk.h"
#include "source/output.h"

struct GpssLivingDocument {
    char *path;
    GpssPaperFormat format;
    char *checksum; /* of the file when it was read */
    GpssMarkedFile *file;
};

/* ---- Opening ---- */

/* Word names its lock "~$" and the file's name, less the first letter or two of a longer one. */
static char *name_word_lock(const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || !g_utf8_validate(name, -1, NULL))
        return g_strconcat("~$", name, NULL);
    glong dropped = CLAMP(g_utf8_strlen(name, dot - name) - 6, 0, 2);
    return g_strconcat("~$", g_utf8_offset_to_pointer(name, dropped), NULL);
}

static bool check_locks_beside(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *writer = g_strconcat(".~lock.", name, "#", NULL);
    g_autofree char *word = name_word_lock(name);
    g_autofree char *whole = g_strconcat("~$", name, NULL);
    for (const char *const *lock = (const char *[]){writer, word, whole, NULL}; *lock; lock++) {
        g_autofree char *lock_path = g_build_filename(folder, *lock, NULL);
        if (!g_file_test(lock_path, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *shown = g_filename_display_name(name);
        g_autofree char *shown_lock = g_filename_display_name(*lock);
        return gpss_refuse_file(
            error,
            _("“%s” is open in %s, which has locked it. Close it there, and try again. If "
              "it is not open, delete the hidden file “%s” beside it."),
            shown, *lock == writer ? "LibreOffice" : "Microsoft Office", shown_lock);
    }
    return true;
}

bool gpss_check_unlocked(const char *path, GError **error)
{
    g_autofree char *real = gpss_real_path(path, false);
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           (check_locks_beside(path, error) && (!real || check_locks_beside(real, error)));
}

/* Takes the package. */
static GpssMarkedFile *open_package(GpssPackage *package, GpssPaperFormat format, const char *path,
                                    GError **error)
{
    if (!package)
        return NULL;
    return format == GPSS_FORMAT_DOCX  ? gpss_marked_docx_new(package, error)
           : format == GPSS_FORMAT_ODT ? gpss_marked_odt_new(package, error)
                                       : gpss_marked_markdown_new(package, path, error);
}

static GpssPackage *unpack(GBytes *bytes, GpssPaperFormat format, GError **error)
{
    if (format != GPSS_FORMAT_MARKDOWN)
        return gpss_package_unpack(bytes, error);
    GpssPackage *package = gpss_package_new();
    gpss_package_put(package, GPSS_MARKDOWN_TEXT, bytes, true);
    return package;
}

GpssLivingDocument *gpss_living_document_new(const char *path, GBytes *bytes, GError **error)
{
    GpssPaperFormat format;
    if (!gpss_paper_format_for_path(path, &format, error))
        return NULL;
    g_autoptr(GpssMarkedFile) file =
        open_package(unpack(bytes, format, error), format, path, error);
    if (!file)
        return NULL;
    if (file->pieces->len > GPSS_MAX_PIECES)
        return gpss_refuse_file(error, _("it has more marks and placeholders than the limit of %d"),
                                GPSS_MAX_PIECES);
    GpssLivingDocument *self = g_new(GpssLivingDocument, 1);
    *self = (GpssLivingDocument){g_strdup(path), format,
                                 g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes),
                                 g_steal_pointer(&file)};
    return self;
}

static bool has_edited_piece(const GpssLivingDocument *self)
{
    for (guint i = 0; i < self->file->pieces->len; i++)
        if (((GpssPiece *)self->file->pieces->pdata[i])->is_edited)
            return true;
    return false;
}

bool gpss_living_document_open(const char *path, GpssLivingDocument **document, GError **error)
{
    *document = NULL;
    GpssPaperFormat format;
    if (!gpss_paper_format_for_path(path, &format, error) || !gpss_check_unlocked(path, error))
        return false;
    if (!gpss_paper_format_has_marks(format) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(GBytes) bytes = gpss_read_file_up_to(path, GPSS_DOCUMENT_MAX_MIB, error);
    if (!bytes)
        return false;
    /* The pictures of Markdown are files of their own, which may have been edited. */
    GpssOutputState state = gpss_output_get_state(path);
    if (state == GPSS_OUTPUT_EMPTY || (state == GPSS_OUTPUT_OURS && format != GPSS_FORMAT_MARKDOWN))
        return true;

    g_autoptr(GError) cause = NULL;
    g_autoptr(GpssLivingDocument) self = gpss_living_document_new(path, bytes, &cause);
    if (!self) {
        g_autofree char *name = g_filename_display_basename(path);
        return gpss_refuse_file(
            error,
            _("“%s” cannot be refreshed, and is left as it is: %s. Save it anew from your "
              "editor, or choose another file."),
            name, cause->message);
    }
    if (state == GPSS_OUTPUT_OURS ? has_edited_piece(self) : self->file->pieces->len > 0)
        *document = g_steal_pointer(&self);
    return true;
}

void gpss_living_document_free(GpssLivingDocument *self)
{
    g_free(self->path);
    g_free(self->checksum);
    gpss_marked_file_free(self->file);
    g_free(self);
}

GPtrArray *gpss_living_document_list_keys(const GpssLivingDocument *self)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->file->pieces->len; i++) {
        char *key = ((GpssPiece *)self->file->pieces->pdata[i])->mark.key;
        if (g_hash_table_add(seen, key))
            g_ptr_array_add(keys, g_strdup(key));
    }
    return keys;
}

/* An edited piece keeps its old mark, so any other tells more. */
static const GpssMark *find_typical_mark(const GpssLivingDocument *self)
{
    const GpssPiece *found = NULL;
    for (guint i = 0; i < self->file->pieces->len; i++) {
        const GpssPiece *piece = self->file->pieces->pdata[i];
        if (!gpss_piece_is_placeholder(piece) && !piece->is_edited &&
            (!found || gpss_mark_get_kind(&found->mark) == GPSS_PIECE_NUMBER))
            found = piece;
    }
    return found ? &found->mark : NULL;
}

const char *gpss_living_document_get_language(const GpssLivingDocument *self)
{
    const GpssMark *mark = find_typical_mark(self);
    return !mark ? NULL : mark->is_ukrainian ? "uk" : "en";
}

GpssStyle gpss_living_document_get_style(const GpssLivingDocument *self, GpssStyle otherwise)
{
    const GpssMark *mark = find_typical_mark(self);
    return !mark ? otherwise : mark->in_colour ? GPSS_STYLE_LIGHT : GPSS_STYLE_MONO;
}

/* ---- Refreshing ---- */

static void free_answer(gpointer data)
{
    GpssAnswer *answer = data;
    g_free(answer->number);
    g_clear_pointer(&answer->entries, g_ptr_array_unref);
    g_free(answer->failure);
    g_free(answer);
}

GHashTable *gpss_answers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_answer);
}

GpssAnswer *gpss_answers_add(GHashTable *answers, const char *key)
{
    GpssAnswer *answer = g_new0(GpssAnswer, 1);
    g_hash_table_insert(answers, g_strdup(key), answer);
    return answer;
}

void gpss_refresh_report_free(GpssRefreshReport *report)
{
    g_ptr_array_unref(report->notes);
    g_free(report->backup);
    g_free(report);
}

char *gpss_refresh_report_describe(const GpssRefreshReport *report)
{
    GString *out = g_string_new(NULL);
    guint changed = report->n_changed, placed = report->n_placed, current = report->n_current;
    if (changed)
        g_string_append_printf(
            out, P_("%u item was refreshed.", "%u items were refreshed.", changed), changed);
    if (placed)
        g_string_append_printf(g_string_append(out, out->len ? " " : ""),
                               P_("%u item was put in place of its placeholder.",
                                  "%u items were put in place of placeholders.", placed),
                               placed);
    if (!report->backup)
        g_string_append(out, _("Nothing has changed."));
    if (current)
        g_string_append_printf(g_string_append_c(out, ' '),
                               P_("%u item was up to date.", "%u items were up to date.", current),
                               current);
    if (report->backup) {
        g_autofree char *name = g_filename_display_basename(report->backup);
        g_string_append_printf(g_string_append_c(out, ' '), _("The earlier file is kept as “%s”."),
                               name);
    }
    return g_string_free(out, FALSE);
}

static bool check_unchanged(const GpssLivingDocument *self, GError **error)
{
    g_autofree char *checksum = gpss_output_dup_checksum(self->path);
    if (g_strcmp0(checksum, self->checksum) == 0)
        return gpss_check_unlocked(self->path, error);
    g_autofree char *name = g_filename_display_basename(self->path);
    return gpss_refuse_file(
        error, _("“%s” was changed while the model ran, and is left as it is. Refresh it again."),
        name);
}

GpssRefreshReport *gpss_living_document_merge(GpssLivingDocument *self, const GpssPaper *paper,
                                              GHashTable *answers, GBytes **contents,
                                              GCancellable *cancellable, GError **error)
{
    /* The fresh pieces come from an ordinary export, so each format has only one writer. */
    g_autoptr(GpssMarkedFile) source = open_package(
        gpss_paper_pack(paper, self->path, cancellable, error), self->format, NULL, error);
    if (!source)
        return NULL;
    g_autoptr(GpssRefreshReport) report = g_new0(GpssRefreshReport, 1);
    report->notes = g_ptr_array_new_with_free_func(g_free);
    bool is_changed = gpss_merge_pieces(self->file, source, paper, answers, report);
    *contents = is_changed ? self->file->class->finish(self->file, source, error) : NULL;
    return *contents || !is_changed ? g_steal_pointer(&report) : NULL;
}

GpssRefreshReport *gpss_living_document_refresh(GpssLivingDocument *self, const GpssPaper *paper,
                                                GHashTable *answers, GCancellable *cancellable,
                                                GError **error)
{
    g_autoptr(GBytes) contents = NULL;
    g_autoptr(GpssRefreshReport) report =
        gpss_living_document_merge(self, paper, answers, &contents, cancellable, error);
    if (!report || g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (contents && check_unchanged(self, error))
        report->backup = gpss_revise_output(self->path, contents, error);
    return !contents || report->backup ? g_steal_pointer(&report) : NULL;
}
