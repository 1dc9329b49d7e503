#include "data/workbook.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "export/living/xml.h"
#include "export/package.h"

#include <libxml/xmlreader.h>
#include <math.h>
#include <string.h>

enum {
    MOST_COLUMNS = 16384,
    UNIX_EPOCH_DAY = 25569,
    DAYS_TO_1904 = 1462,
};

typedef struct {
    GpssPackage *package;
    GPtrArray *strings;
    GByteArray *is_date; /* for each style */
    int first_day;
    int64_t n_rows, n_cells;
} Workbook;

static bool is_named(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

static const char *get(const xmlNode *node, const char *name)
{
    for (const xmlAttr *each = node->properties; each; each = each->next) {
        if (g_str_equal(each->name, name) && each->children && each->children->content)
            return (const char *)each->children->content;
    }
    return "";
}

static int get_whole(const xmlNode *node, const char *name)
{
    gint64 number = g_ascii_strtoll(get(node, name), NULL, 10);
    return (int)CLAMP(number, 0, G_MAXINT32);
}

/* A sheet's whole tree would take gigabytes, so one element of that name is built at a time. */
static bool visit_each(GBytes *bytes, const char *name, bool (*visit)(xmlNode *, gpointer),
                       gpointer data)
{
    if (!bytes)
        return false;
    xmlTextReader *reader =
        xmlReaderForMemory(g_bytes_get_data(bytes, NULL), (int)g_bytes_get_size(bytes), NULL, NULL,
                           XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    int status = xmlTextReaderRead(reader);
    while (status == 1 && xmlTextReaderNodeType(reader) != XML_READER_TYPE_DOCUMENT_TYPE) {
        if (xmlTextReaderNodeType(reader) == XML_READER_TYPE_ELEMENT &&
            g_str_equal(xmlTextReaderConstLocalName(reader), name)) {
            xmlNode *node = xmlTextReaderExpand(reader);
            status = node && visit(node, data) ? xmlTextReaderNext(reader) : -1;
        } else {
            status = xmlTextReaderRead(reader);
        }
    }
    xmlFreeTextReader(reader);
    return status == 0;
}

static char *dup_text(xmlNode *root)
{
    GString *text = g_string_new(NULL);
    GPSS_XML_FOR_EACH(node, root)
    {
        if (is_named(node, "v") || (is_named(node, "t") && !is_named(node->parent, "rPh")))
            g_string_append(text, gpss_xml_get_text(node));
    }
    return g_strstrip(g_strdelimit(g_string_free(text, FALSE), "\r\n", ' '));
}

static bool add_string(xmlNode *node, gpointer data)
{
    Workbook *book = data;
    g_ptr_array_add(book->strings, dup_text(node));
    return ++book->n_cells <= GPSS_DATA_MAX_CELLS;
}

static xmlDoc *parse_part(const Workbook *book, const char *name)
{
    GBytes *bytes = gpss_package_get(book->package, name);
    return bytes && gpss_package_may_parse(book->package, bytes, NULL) ? gpss_xml_parse(bytes)
                                                                       : NULL;
}

static void read_styles(Workbook *book)
{
    static const char date_code[] = "^(?:\"[^\"]*\"|\\[[^]]*\\]|[\\\\_*].|[^\"[\\\\_*])*?[dmyhs]";
    g_autoptr(xmlDoc) styles = parse_part(book, "xl/styles.xml");
    g_autoptr(GHashTable) dates = g_hash_table_new(g_str_hash, g_str_equal);
    xmlNode *root = styles ? xmlDocGetRootElement(styles) : NULL;
    GPSS_XML_FOR_EACH(node, root)
    {
        if (is_named(node, "numFmt") &&
            g_regex_match_simple(date_code, get(node, "formatCode"), G_REGEX_CASELESS, 0))
            g_hash_table_add(dates, (gpointer)get(node, "numFmtId"));
        if (!is_named(node, "xf") || !is_named(node->parent, "cellXfs"))
            continue;
        int id = get_whole(node, "numFmtId");
        guint8 is_date = (id >= 14 && id <= 22) || (id >= 45 && id <= 47) ||
                         g_hash_table_contains(dates, get(node, "numFmtId"));
        g_byte_array_append(book->is_date, &is_date, 1);
    }
}

static char *dup_cell(const Workbook *book, xmlNode *cell)
{
    g_autofree char *text = dup_text(cell);
    const char *type = get(cell, "t");
    if (!*text) {
        /* A formula that no spreadsheet has computed is not a gap. */
        bool is_formula = cell->children && is_named(cell->children, "f") && *type != 's';
        return is_formula ? g_strconcat("=", gpss_xml_get_text(cell->children), NULL)
                          : g_strdup("");
    }
    double number = g_ascii_strtod(text, NULL);
    if (g_str_equal(type, "s"))
        return g_strdup(number >= 0 && number < book->strings->len
                            ? book->strings->pdata[(guint)number]
                            : "#REF!");
    if (g_str_equal(type, "b"))
        return g_strdup(number != 0 ? "TRUE" : "FALSE");
    if (*type && !g_str_equal(type, "n"))
        return g_steal_pointer(&text);
    guint style = (guint)get_whole(cell, "s");
    if (style < book->is_date->len && book->is_date->data[style]) {
        double day = fmin(fmax(number, 0), 1e6) + book->first_day - UNIX_EPOCH_DAY;
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(llround(day * 86400));
        return g_date_time_format(time, number < 1 ? "%T" : "%F %T");
    }
    const char *point = strchr(text, '.');
    bool seems_grouped = point && strlen(point) == 4 && !strpbrk(point, "eE");
    return g_strconcat(text, seems_grouped ? "0" : "", NULL);
}

typedef struct {
    Workbook *book;
    GpssCsv *cells;
    int line;
} Sheet;

static bool add_row(xmlNode *node, gpointer data)
{
    Sheet *sheet = data;
    Workbook *book = sheet->book;
    sheet->line = get_whole(node, "r") ? get_whole(node, "r") : (int)book->n_rows + 1;
    GArray *row = NULL;
    guint column = 0;
    for (xmlNode *cell = node->children; cell; cell = cell->next) {
        if (!is_named(cell, "c"))
            continue;
        guint named = 0;
        for (const char *c = get(cell, "r"); g_ascii_isupper(*c) && named <= MOST_COLUMNS; c++)
            named = named * 26 + (guint)(*c - 'A' + 1);
        column = MAX(named, column + 1);
        g_autofree char *text = dup_cell(book, cell);
        if (column > MOST_COLUMNS)
            return false;
        if (*text && !row)
            row = gpss_csv_add_row(sheet->cells);
        for (; *text && row && row->len < column; book->n_cells++) {
            GpssCsvCell added = {g_strdup(row->len + 1 < column ? "" : text), sheet->line};
            g_array_append_val(row, added);
        }
    }
    book->n_rows += row != NULL;
    return book->n_rows <= GPSS_DATA_MAX_ROWS && book->n_cells <= GPSS_DATA_MAX_CELLS;
}

static GBytes *find_sheet(const Workbook *book, xmlDoc *links, const char *id)
{
    xmlNode *root = xmlDocGetRootElement(links);
    GPSS_XML_FOR_EACH(node, root)
    {
        if (!is_named(node, "Relationship") || !g_str_equal(get(node, "Id"), id))
            continue;
        const char *target = get(node, "Target");
        g_autofree char *path =
            *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
        return gpss_package_get(book->package, path);
    }
    return NULL;
}

static bool read_sheets(Workbook *book, GArray *sheets)
{
    g_autoptr(xmlDoc) contents = parse_part(book, "xl/workbook.xml");
    g_autoptr(xmlDoc) links = parse_part(book, "xl/_rels/workbook.xml.rels");
    GBytes *strings = gpss_package_get(book->package, "xl/sharedStrings.xml");
    if (!contents || !links || (strings && !visit_each(strings, "si", add_string, book)))
        return false;
    read_styles(book);
    xmlNode *root = xmlDocGetRootElement(contents);
    GPSS_XML_FOR_EACH(node, root)
    {
        if (is_named(node, "workbookPr") && strpbrk(get(node, "date1904"), "1t"))
            book->first_day = DAYS_TO_1904;
        if (!is_named(node, "sheet") || strstr(get(node, "state"), "idden"))
            continue;
        GpssWorksheet sheet = {g_strdup(get(node, "name")), gpss_csv_new()};
        g_array_append_val(sheets, sheet);
        if (sheets->len > GPSS_PACKAGE_MAX_FILES ||
            !visit_each(find_sheet(book, links, get(node, "id")), "row", add_row,
                        &(Sheet){book, sheet.cells}))
            return false;
    }
    return sheets->len > 0;
}

static void clear_sheet(gpointer data)
{
    GpssWorksheet *sheet = data;
    g_free(sheet->name);
    gpss_csv_free(sheet->cells);
}

GArray *gpss_workbook_read(GBytes *bytes, GError **error)
{
    g_autoptr(GpssPackage) package = gpss_package_unpack(bytes, error);
    if (!package)
        return NULL;
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GByteArray) is_date = g_byte_array_new();
    g_autoptr(GArray) sheets = g_array_new(FALSE, FALSE, sizeof(GpssWorksheet));
    g_array_set_clear_func(sheets, clear_sheet);
    Workbook book = {package, strings, is_date};
    if (read_sheets(&book, sheets))
        return g_steal_pointer(&sheets);
    if (book.n_rows > GPSS_DATA_MAX_ROWS || book.n_cells > GPSS_DATA_MAX_CELLS)
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE, _("it has more than %s rows or %s cells"),
                    gpss_number_count(GPSS_DATA_MAX_ROWS).text,
                    gpss_number_count(GPSS_DATA_MAX_CELLS).text);
    else
        g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_FILE,
                            _("it is damaged, or is not an XLSX workbook"));
    return NULL;
}
