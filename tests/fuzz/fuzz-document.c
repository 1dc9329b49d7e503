#include "export/living/document.h"
#include "fuzz/targets.h"

static void paint_nothing(const GpssFigure *figure, cairo_t *cr, GpssStyle style)
{
}

static void add_table(GpssPaper *paper, guint n_rows, guint n_columns)
{
    g_autoptr(GpssSheet) sheet = gpss_sheet_new("Table");
    for (guint i = 0; i < n_columns; i++)
        gpss_sheet_add_column(sheet, "key", "Column", NULL);
    for (guint i = 0; i < n_rows * n_columns; i++)
        gpss_sheet_add_text(sheet, i % 3 ? "a longer  text" : "");
    gpss_paper_add_table(paper, NULL, sheet);
}

/* The bits of `shape` choose its pieces. */
static void add_entry(GpssPaper *paper, const char *key, guint shape, bool with_picture)
{
    gpss_paper_set_entry(paper, key, NULL);
    if (shape & 1)
        gpss_paper_add_code(paper, shape & 2 ? "A\n\n  B\nC\nD\nE\nF\nG\nH\nI" : "A  B");
    for (guint i = 0; i < (shape >> 2 & 3); i++)
        add_table(paper, 1 + (shape & 3), 2 + (shape >> 4 & 1));
    if (shape & 32 && with_picture)
        gpss_paper_add_figure(paper, "Figure", &(GpssFigure){.width = 2, 2, paint_nothing}, 0);
    if (shape & 64)
        gpss_paper_add_formula(paper, "x = 1/2");
    gpss_paper_add_text(paper, shape & 128 ? "Text\nMore" : NULL);
}

static GBytes *refresh(GpssLivingDocument *document, guint shape, bool with_pictures)
{
    enum {
        MOST_ENTRIES = 8
    };
    g_autoptr(GpssPaper) paper = gpss_paper_new("");
    g_autoptr(GHashTable) answers = gpss_answers_new();
    g_autoptr(GPtrArray) keys = gpss_living_document_list_keys(document);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        GpssAnswer *answer = gpss_answers_add(answers, key);
        if (g_ascii_isupper(*key)) {
            answer->number = g_strdup("3,5");
        } else if (g_ascii_islower(*key) && i < MOST_ENTRIES) {
            answer->entries = g_ptr_array_new_with_free_func(g_free);
            g_ptr_array_add(answer->entries, g_strdup(key));
            add_entry(paper, key, shape, with_pictures);
        }
    }
    GBytes *contents = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssRefreshReport) report =
        gpss_living_document_merge(document, paper, answers, &contents, NULL, &error);
    g_assert_no_error(error);
    return contents;
}

/* An empty export with `data` as its text. */
static GBytes *wrap(const char *path, const char *part, GBytes *data)
{
    g_autoptr(GpssPaper) paper = gpss_paper_new("");
    g_autoptr(GpssPackage) package = gpss_paper_pack(paper, path, NULL, NULL);
    gpss_package_put(package, part, data, false);
    return gpss_package_pack(package, NULL);
}

/* The first byte chooses the format, and whether the rest is a whole file or its main part. The
 * next two choose what the entries hold at each of two refreshes. What one writes must open. */
void fuzz_document(const char *data, gsize size)
{
    static const struct {
        const char *path, *part;
    } forms[] = {{"none/a.docx", "word/document.xml"},
                 {"none/a.odt", "content.xml"},
                 {"none/a.docx"},
                 {"none/a.odt"},
                 {"none/a.md"}};
    if (size < 3)
        return;
    guint form = (guchar)data[0] % G_N_ELEMENTS(forms);
    const char *path = forms[form].path, *part = forms[form].part;
    g_autoptr(GBytes) input = g_bytes_new(data + 3, size - 3);
    g_autoptr(GBytes) bytes = part ? wrap(path, part, input) : g_bytes_ref(input);
    for (int pass = 0; bytes && pass < 3; pass++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GpssLivingDocument) document = gpss_living_document_new(path, bytes, &error);
        g_assert_true(document ? !error : error && pass == 0);
        g_clear_pointer(&bytes, g_bytes_unref);
        /* The pictures of Markdown would be written to the disk. */
        if (document && pass < 2)
            bytes = refresh(document, (guchar)data[1 + pass], !g_str_has_suffix(path, ".md"));
    }
}
