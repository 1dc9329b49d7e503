/* A sheet's tree would take gigabytes, so each part is read as a stream of tags. */
#include "data/workbook.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "data/moment.h"
#include "data/package.h"

#include <libxml/parser.h>
#include <string.h>

enum {
    MOST_COLUMNS = 16384,
    CHUNK_BYTES = 1 << 16,
};

typedef enum {
    SHOWS_NUMBER,
    SHOWS_DATE, /* or a time of day */
    SHOWS_DURATION,
} Format;

typedef struct Workbook Workbook;

typedef struct {
    void (*open)(Workbook *book, const char *name);
    void (*close)(Workbook *book, const char *name);
} Part;

struct Workbook {
    const char *name;
    GCancellable *cancellable;
    GpssPackage *package;
    GHashTable *targets; /* the paths of the parts, by the id of their link and by its type */
    GPtrArray *sheets, *sheet_paths, *strings;
    GHashTable *formats; /* Format, by id */
    GByteArray *styles;  /* Format */
    bool counts_from_1904;
    int64_t n_rows, n_cells, n_bytes;
    gsize parsed, size; /* bytes of all the parts */

    const Part *part;
    xmlParserCtxt *parser;
    bool is_refused;
    const xmlChar **attributes;
    int n_attributes;
    GString *attribute, *text, *formula;
    GString *target; /* where characters go, or NULL */
    bool in_cell_styles, in_phonetic;

    GpssCsv *sheet;
    int line;
    guint column, n_filled, style;
    char type[4];
};

/* Good until the next call. Empty if the tag has no such attribute. */
static const char *get(Workbook *book, const char *name)
{
    g_string_truncate(book->attribute, 0);
    for (int i = 0; i < book->n_attributes; i++) {
        const xmlChar **each = book->attributes + (ptrdiff_t)5 * i;
        if (g_str_equal(each[0], name))
            return g_string_append_len(book->attribute, (const char *)each[3], each[4] - each[3])
                ->str;
    }
    return "";
}

static int get_whole(Workbook *book, const char *name)
{
    gint64 number = g_ascii_strtoll(get(book, name), NULL, 10);
    return (int)CLAMP(number, 0, G_MAXINT32 - 1);
}

static void refuse(Workbook *book)
{
    book->is_refused = true;
    xmlStopParser(book->parser);
}

/* A shared string may be repeated in any number of cells, so their bytes count too. */
static bool is_too_large(const Workbook *book)
{
    return book->n_rows > GPSS_SPREADSHEET_MAX_ROWS || book->n_cells > GPSS_SPREADSHEET_MAX_CELLS ||
           book->strings->len > GPSS_SPREADSHEET_MAX_CELLS ||
           book->n_bytes > (int64_t)GPSS_PACKAGE_MAX_MIB << 20;
}

static void open_tag(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int n_namespaces, const xmlChar **namespaces, int n_attributes,
                     int n_defaulted, const xmlChar **attributes)
{
    Workbook *book = data;
    book->attributes = attributes;
    book->n_attributes = n_attributes;
    book->part->open(book, (const char *)name);
}

static void close_tag(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Workbook *book = data;
    book->target = NULL;
    if (book->part->close)
        book->part->close(book, (const char *)name);
    if (is_too_large(book))
        refuse(book);
}

static void add_characters(void *data, const xmlChar *text, int length)
{
    Workbook *book = data;
    if (book->target)
        g_string_append_len(book->target, (const char *)text, length);
}

/* Without a DOCTYPE, no entity is ever defined or fetched. */
static void refuse_doctype(void *data, const xmlChar *name, const xmlChar *id, const xmlChar *url)
{
    refuse(data);
}

static bool read_part(Workbook *book, const char *path, Part part)
{
    GBytes *bytes = path ? gpss_package_get(book->package, path) : NULL;
    if (!bytes)
        return false;
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .internalSubset = refuse_doctype,
                             .startElementNs = open_tag,
                             .endElementNs = close_tag,
                             .characters = add_characters,
                             .ignorableWhitespace = add_characters};
    book->part = &part;
    book->parser = xmlCreatePushParserCtxt(&handler, book, NULL, 0, NULL);
    xmlCtxtUseOptions(book->parser,
                      XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    gsize left = 0;
    const char *data = g_bytes_get_data(bytes, &left);
    bool is_sound = left > 0;
    while (is_sound && left) {
        gsize size = MIN(left, CHUNK_BYTES);
        left -= size;
        xmlParseChunk(book->parser, data, (int)size, left == 0);
        data += size;
        book->parsed += size;
        is_sound = book->parser->wellFormed && !book->is_refused &&
                   !g_cancellable_is_cancelled(book->cancellable) &&
                   gpss_progress_advance_stage(_("Reading the file"), MIN(book->parsed, book->size),
                                               book->size, NULL);
    }
    xmlFreeParserCtxt(book->parser);
    book->part = NULL;
    return is_sound;
}

static void open_link(Workbook *book, const char *name)
{
    if (!g_str_equal(name, "Relationship"))
        return;
    const char *target = get(book, "Target");
    char *path = *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
    g_hash_table_insert(book->targets, g_strdup(get(book, "Id")), path);
    const char *type = strrchr(get(book, "Type"), '/');
    if (type)
        g_hash_table_insert(book->targets, g_strdup(type), g_strdup(path));
}

static void open_contents(Workbook *book, const char *name)
{
    if (g_str_equal(name, "workbookPr"))
        book->counts_from_1904 |= strpbrk(get(book, "date1904"), "1t") != NULL;
    if (!g_str_equal(name, "sheet") || strstr(get(book, "state"), "idden"))
        return;
    if (book->sheets->len == GPSS_PACKAGE_MAX_FILES)
        refuse(book);
    g_ptr_array_add(book->sheet_paths,
                    g_strdup(g_hash_table_lookup(book->targets, get(book, "id"))));
    g_ptr_array_add(book->sheets, gpss_csv_new(book->name, get(book, "name"), 0));
}

/* By the letters of a number format that are not quoted, escaped or a colour. */
static Format read_format(const char *code)
{
    for (const char *c = code; *c; c++) {
        if (*c == '[' && c[1] && strchr("hmsHMS", c[1]) && (c[2] == ']' || c[2] == c[1]))
            return SHOWS_DURATION;
        if (strchr("dmyhsDMYHS", *c))
            return SHOWS_DATE;
        if (*c == '"' || *c == '[')
            c = strchr(c + 1, *c == '"' ? '"' : ']');
        else if (strchr("\\_*", *c) && c[1])
            c++;
        if (!c)
            break;
    }
    return SHOWS_NUMBER;
}

static void open_style(Workbook *book, const char *name)
{
    int id = get_whole(book, "numFmtId");
    gpointer key = GINT_TO_POINTER(id), own = NULL;
    book->in_cell_styles |= g_str_equal(name, "cellXfs");
    if (g_str_equal(name, "numFmt"))
        g_hash_table_insert(book->formats, key,
                            GINT_TO_POINTER(read_format(get(book, "formatCode"))));
    if (!book->in_cell_styles || !g_str_equal(name, "xf"))
        return;
    guint8 format = g_hash_table_lookup_extended(book->formats, key, NULL, &own)
                        ? (guint8)GPOINTER_TO_INT(own)
                    : id >= 14 && id <= 22 ? SHOWS_DATE
                    : id >= 45 && id <= 47 ? SHOWS_DURATION
                                           : SHOWS_NUMBER;
    g_byte_array_append(book->styles, &format, 1);
}

static void close_style(Workbook *book, const char *name)
{
    book->in_cell_styles &= !g_str_equal(name, "cellXfs");
}

static void open_text(Workbook *book, const char *name)
{
    book->in_phonetic |= g_str_equal(name, "rPh");
    if (g_str_equal(name, "v") || (g_str_equal(name, "t") && !book->in_phonetic))
        book->target = book->text;
}

static void close_string(Workbook *book, const char *name)
{
    book->in_phonetic &= !g_str_equal(name, "rPh");
    if (g_str_equal(name, "si")) {
        g_ptr_array_add(book->strings, g_strdup(book->text->str));
        g_string_truncate(book->text, 0);
    }
}

static void open_cell(Workbook *book, const char *name)
{
    if (g_str_equal(name, "c")) {
        guint named = 0;
        for (const char *c = get(book, "r"); g_ascii_isupper(*c) && named <= MOST_COLUMNS; c++)
            named = named * 26 + (guint)(*c - 'A' + 1);
        book->column = MAX(named, book->column + 1);
        book->style = (guint)get_whole(book, "s");
        g_strlcpy(book->type, get(book, "t"), sizeof book->type);
        g_string_truncate(book->text, 0);
        g_string_truncate(book->formula, 0);
        if (book->column > MOST_COLUMNS)
            refuse(book);
    } else if (g_str_equal(name, "row")) {
        int named = get_whole(book, "r");
        book->line = named ? named : MIN(book->line + 1, G_MAXINT32 - 1);
    } else if (g_str_equal(name, "f")) {
        book->target = g_string_assign(book->formula, "=");
    } else {
        open_text(book, name);
    }
}

static const char *spell_cell(Workbook *book)
{
    GString *text = book->text;
    /* A formula that no spreadsheet has computed is not a gap. */
    if (!text->len)
        return *book->type == 's' ? "" : book->formula->str;
    if (g_str_equal(book->type, "s")) {
        guint64 index = g_ascii_strtoull(text->str, NULL, 10);
        return index < book->strings->len ? book->strings->pdata[index] : "#REF!";
    }
    if (g_str_equal(book->type, "b"))
        return *text->str == '0' ? "FALSE" : "TRUE";
    if (*book->type && !g_str_equal(book->type, "n"))
        return text->str;
    Format format = book->style < book->styles->len ? book->styles->data[book->style] : 0;
    const char *point = strchr(text->str, '.');
    if (format != SHOWS_NUMBER) {
        char *end = NULL;
        double days = g_ascii_strtod(text->str, &end);
        if (end != text->str)
            gpss_moment_spell_serial(text, days, book->counts_from_1904, format == SHOWS_DURATION);
    } else if (point && strlen(point) == 4 && !strpbrk(point, "eE")) {
        g_string_append_c(text, '0');
    }
    return text->str;
}

static void close_cell(Workbook *book, const char *name)
{
    book->in_phonetic &= !g_str_equal(name, "rPh");
    if (g_str_equal(name, "c")) {
        const char *text = spell_cell(book);
        book->n_bytes += (int64_t)strlen(text);
        for (; *text && book->n_filled < book->column; book->n_cells++)
            gpss_csv_add_cell(book->sheet, ++book->n_filled < book->column ? "" : text, book->line);
    } else if (g_str_equal(name, "row")) {
        gpss_csv_end_row(book->sheet);
        book->n_rows += book->n_filled > 0;
        book->column = book->n_filled = 0;
    }
}

/* A workbook need not have this part. */
static bool read_linked(Workbook *book, const char *type, const char *usual_path, Part part)
{
    const char *path = g_hash_table_lookup(book->targets, type);
    path = path ? path : usual_path;
    return !gpss_package_get(book->package, path) || read_part(book, path, part);
}

static bool read_sheets(Workbook *book)
{
    if (!read_part(book, "xl/_rels/workbook.xml.rels", (Part){open_link}) ||
        !read_part(book, "xl/workbook.xml", (Part){open_contents}) ||
        !read_linked(book, "/styles", "xl/styles.xml", (Part){open_style, close_style}) ||
        !read_linked(book, "/sharedStrings", "xl/sharedStrings.xml",
                     (Part){open_text, close_string}))
        return false;
    for (guint i = 0; i < book->sheets->len; i++) {
        book->sheet = book->sheets->pdata[i];
        book->line = 0;
        if (!read_part(book, book->sheet_paths->pdata[i], (Part){open_cell, close_cell}))
            return false;
        /* So no part is read twice, however many sheets name it. */
        gpss_package_remove(book->package, book->sheet_paths->pdata[i]);
    }
    return book->sheets->len > 0;
}

GPtrArray *gpss_workbook_read(GBytes *bytes, const char *name, GCancellable *cancellable,
                              GError **error)
{
    g_autoptr(GpssPackage) package = gpss_package_unpack(bytes, error);
    if (!package)
        return NULL;
    gpss_xml_prepare();
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_csv_unref);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) formats = g_hash_table_new(NULL, NULL);
    g_autoptr(GByteArray) styles = g_byte_array_new();
    g_autoptr(GString) attribute = g_string_new(NULL), text = g_string_new(NULL);
    g_autoptr(GString) formula = g_string_new(NULL);
    Workbook book = {name,         cancellable,       package, targets, sheets,
                     paths,        strings,           formats, styles,  .attribute = attribute,
                     .text = text, .formula = formula};
    g_auto(GStrv) parts = gpss_package_list(package, "");
    for (GStrv part = parts; *part; part++)
        book.size += g_bytes_get_size(gpss_package_get(package, *part));
    if (read_sheets(&book))
        return g_steal_pointer(&sheets);
    g_set_error_literal(error, GPSS_ERROR, is_too_large(&book) ? GPSS_ERROR_LIMIT : GPSS_ERROR_FILE,
                        _("it is damaged, or is not an XLSX workbook"));
    return NULL;
}
