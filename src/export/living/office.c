/* Opening and closing a marked DOCX or ODT file. A part that does not change keeps its bytes. */
#include "export/living/office.h"

#include "base/error.h"
#include "base/i18n.h"

#define PROPERTY_PREFIX "gpss-"

static void free_part(gpointer data)
{
    GpssPart *part = data;
    g_free(part->name);
    gpss_xml_free(part->doc);
    g_bytes_unref(part->original);
    g_free(part);
}

static void free_piece(gpointer data)
{
    GpssOfficePiece *piece = data;
    gpss_mark_clear(&piece->piece.mark);
    g_ptr_array_unref(piece->blocks);
    g_free(piece);
}

static void refuse_part(const char *name, GError **error)
{
    g_autofree char *shown = gpss_text_clean(name);
    gpss_refuse_file(
        error, _("its part “%s” is missing, or is not the XML that such a document has"), shown);
}

GpssPart *gpss_office_get_part(GpssOffice *office, const char *name, GError **error)
{
    GpssPart *part = g_hash_table_lookup(office->parts, name);
    if (part)
        return part;
    GBytes *bytes = gpss_package_get(office->package, name);
    if (bytes && !gpss_package_may_parse(office->package, bytes, error))
        return NULL;
    xmlDoc *doc = gpss_xml_parse(bytes);
    if (!doc) {
        refuse_part(name, error);
        return NULL;
    }
    part = g_new(GpssPart, 1);
    *part = (GpssPart){g_strdup(name), doc, xmlDocGetRootElement(doc), gpss_xml_write(doc)};
    g_hash_table_insert(office->parts, part->name, part);
    return part;
}

GpssPart *gpss_office_obtain_part(GpssOffice *office, const char *name, const char *xml)
{
    if (!gpss_package_get(office->package, name))
        gpss_package_add(office->package, name, xml, true);
    return gpss_office_get_part(office, name, NULL);
}

GpssPart *gpss_office_require_part(GpssOffice *office, const char *name, const char *roots,
                                   GError **error)
{
    GpssPart *part = gpss_office_get_part(office, name, error);
    if (part && !gpss_xml_is(part->root, roots)) {
        refuse_part(name, error);
        return NULL;
    }
    return part;
}

GPtrArray *gpss_office_list_paragraphs(const GpssOffice *office, const GpssPart *part)
{
    GPtrArray *paragraphs = g_ptr_array_new();
    for (xmlNode *node = part->root; node;) {
        if (gpss_xml_is(node, office->dialect->paragraphs))
            g_ptr_array_add(paragraphs, node);
        node = gpss_xml_is(node, office->dialect->unseen) ? gpss_xml_skip(node, part->root)
                                                          : gpss_xml_next(node, part->root);
    }
    return paragraphs;
}

char *gpss_office_name_file(GpssOffice *office, const char *before, const char *after)
{
    for (;;) {
        g_autofree char *name = g_strdup_printf("%s%u%s", before, ++office->serial, after);
        g_auto(GStrv) taken = gpss_package_list(office->package, name);
        if (!taken[0])
            return g_steal_pointer(&name);
    }
}

static void store_parts(GpssOffice *office)
{
    GHashTableIter iter;
    gpointer value;
    g_hash_table_iter_init(&iter, office->parts);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        const GpssPart *part = value;
        g_autoptr(GBytes) bytes = gpss_xml_write(part->doc);
        if (!g_bytes_equal(bytes, part->original))
            gpss_package_put(office->package, part->name, bytes, true);
    }
}

static GPtrArray *list_own_properties(GpssOffice *office)
{
    const GpssDialect *dialect = office->dialect;
    const GpssPart *part = dialect->get_properties(office);
    GPtrArray *properties = gpss_xml_list(part ? part->root : NULL, dialect->property);
    for (guint i = properties->len; i-- > 0;) {
        const char *name = gpss_xml_get(properties->pdata[i], dialect->property_name);
        if (!name || !g_str_has_prefix(name, PROPERTY_PREFIX))
            g_ptr_array_remove_index(properties, i);
    }
    return properties;
}

/* The fingerprint and the seeds must not outlive the numbers that they were for. */
static void take_properties(GpssOffice *office, GpssOffice *source)
{
    g_autoptr(GPtrArray) old = list_own_properties(office);
    g_autoptr(GPtrArray) fresh = list_own_properties(source);
    for (guint i = 0; old->len > 0 && i < fresh->len; i++) {
        xmlNode *first = old->pdata[0];
        gpss_xml_copy(fresh->pdata[i], "", first->parent, first);
    }
    for (guint i = 0; i < old->len; i++)
        gpss_xml_remove(old->pdata[i]);
}

static GBytes *finish(GpssMarkedFile *file, GpssMarkedFile *source, GError **error)
{
    GpssOffice *office = (GpssOffice *)file;
    gpss_office_number_captions(office);
    gpss_office_update_references(office);
    take_properties(office, (GpssOffice *)source);
    office->dialect->finish(office);
    store_parts(office);
    return gpss_package_pack(office->package, error);
}

static void free_office(GpssMarkedFile *file)
{
    GpssOffice *office = (GpssOffice *)file;
    g_ptr_array_unref(file->pieces);
    g_clear_pointer(&office->package, gpss_package_free);
    g_hash_table_unref(office->parts);
    g_ptr_array_unref(office->stories);
    g_clear_pointer(&office->bookmarks, g_hash_table_unref);
    g_hash_table_unref(office->captions);
    g_hash_table_unref(office->styles);
    g_hash_table_unref(office->checksums);
    g_free(office);
}

static GpssOffice *new_office(const GpssDialect *dialect, GpssPackage *package)
{
    static const GpssMarkedFileClass class = {gpss_office_update,
                                              gpss_office_insert,
                                              gpss_office_remove,
                                              gpss_office_set_number,
                                              gpss_office_store_mark,
                                              finish,
                                              free_office};
    GpssOffice *office = g_new(GpssOffice, 1);
    *office = (GpssOffice){
        .file = {&class, g_ptr_array_new_with_free_func(free_piece)},
        .dialect = dialect,
        .package = package,
        .parts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_part),
        .stories = g_ptr_array_new(),
        .captions = g_hash_table_new(NULL, NULL),
        .styles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return office;
}

GpssMarkedFile *gpss_office_new(const GpssDialect *dialect, GpssPackage *package, GError **error)
{
    GpssOffice *office = new_office(dialect, package);
    g_autoptr(GpssMarkedFile) file = &office->file;
    if (!dialect->load(office, error))
        return NULL;
    for (guint i = 0; i < office->stories->len; i++)
        if (!gpss_office_find_pieces(office, office->stories->pdata[i], error))
            return NULL;
    office->bookmarks = gpss_office_read_bookmarks(office);
    return g_steal_pointer(&file);
}

bool gpss_office_mark(const GpssDialect *dialect, GpssPackage *package, const GpssPaper *paper,
                      GError **error)
{
    GpssOffice *office = new_office(dialect, package);
    bool is_loaded = dialect->load(office, error);
    if (is_loaded) {
        gpss_office_mark_items(office, paper);
        dialect->finish(office);
        store_parts(office);
    }
    office->package = NULL;
    free_office(&office->file);
    return is_loaded;
}

void gpss_append_item_bound(GString *out, guint index)
{
    g_string_append_printf(out, "<?" GPSS_ITEM_BOUND " %u?>", index);
}
