#include "export/living/docx-package.h"

#include "base/error.h"
#include "base/i18n.h"

#define CONTENT_TYPES "[Content_Types].xml"
#define NO_RELATIONS                                                                               \
    "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\"/>"

static char *name_relations(const char *part)
{
    const char *slash = strrchr(part, '/'), *name = slash ? slash + 1 : part;
    return g_strdup_printf("%.*s_rels/%s.rels", (int)(name - part), part, name);
}

static xmlNode *get_relations(GpssOffice *office, const char *part)
{
    g_autofree char *name = name_relations(part);
    const GpssPart *relations = gpss_office_get_part(office, name, NULL);
    return relations ? relations->root : NULL;
}

/* The name of the part that a relation of `part` leads to. NULL if it leads out of the file. */
static char *resolve(const char *part, const xmlNode *relation)
{
    const char *target = gpss_xml_get(relation, "Target");
    if (!target || g_strcmp0(gpss_xml_get(relation, "TargetMode"), "External") == 0)
        return NULL;
    g_autofree char *path = g_strconcat("/", part, NULL);
    g_autoptr(GUri) base = g_uri_build(G_URI_FLAGS_NONE, "part", NULL, NULL, -1, path, NULL, NULL);
    g_autoptr(GUri) uri = g_uri_parse_relative(base, target, G_URI_FLAGS_NONE, NULL);
    return uri && *g_uri_get_path(uri) == '/' ? g_strdup(g_uri_get_path(uri) + 1) : NULL;
}

char *gpss_docx_dup_related_name(GpssOffice *office, const char *part, const char *attribute,
                                 const char *value)
{
    return resolve(
        part, gpss_xml_find_by(get_relations(office, part), "rel:Relationship", attribute, value));
}

GpssPart *gpss_docx_get_related(GpssOffice *office, const char *part, const char *type)
{
    g_autofree char *name = gpss_docx_dup_related_name(office, part, "Type", type);
    return name ? gpss_office_get_part(office, name, NULL) : NULL;
}

const char *gpss_docx_add_relation(GpssOffice *office, const GpssPart *part, const char *type,
                                   const char *name, const char *content_type)
{
    g_autofree char *absolute = g_strconcat("/", name, NULL);
    xmlNode *types = gpss_office_get_part(office, CONTENT_TYPES, NULL)->root;
    xmlNode *override = gpss_xml_add("types:Override", types, NULL);
    gpss_xml_set(override, "PartName", absolute);
    gpss_xml_set(override, "ContentType", content_type);

    g_autofree char *relations_name = name_relations(part->name);
    const GpssPart *relations = gpss_office_obtain_part(office, relations_name, NO_RELATIONS);
    if (!relations)
        return NULL;
    g_autofree char *id = NULL;
    while (!id || gpss_xml_find_by(relations->root, "rel:Relationship", "Id", id)) {
        g_free(id);
        id = g_strdup_printf("rIdGpss%u", ++office->serial);
    }
    xmlNode *relation = gpss_xml_add("rel:Relationship", relations->root, NULL);
    bool is_beside = g_str_has_prefix(part->name, "word/") && !strchr(part->name + 5, '/');
    gpss_xml_set(relation, "Id", id);
    gpss_xml_set(relation, "Type", type);
    gpss_xml_set(relation, "Target", is_beside ? name + strlen("word/") : absolute);
    return gpss_xml_get(relation, "Id");
}

/* Word may take the end of a field into the equation that the field holds. Replacing that equation
 * would then leave the field open to the end of the document. */
static void free_field_ends(xmlNode *root)
{
    g_autoptr(GPtrArray) equations = gpss_xml_list(root, "m:oMathPara m:oMath");
    for (guint i = 0; i < equations->len; i++) {
        xmlNode *equation = equations->pdata[i], *end = gpss_xml_find(equation, "w:fldChar");
        if (g_strcmp0(gpss_xml_get(end, "w:fldCharType"), "end") != 0)
            continue;
        xmlNode *run = end->parent;
        gpss_xml_move(end, gpss_xml_add("w:r", equation->parent, equation->next), NULL);
        if (!gpss_xml_find_child(run, "m:t"))
            gpss_xml_remove(run);
    }
}

static bool add_story(GpssOffice *office, const char *name, GError **error)
{
    GpssPart *part = gpss_office_require_part(
        office, name, "w:document w:hdr w:ftr w:footnotes w:endnotes", error);
    g_autofree char *relations = name_relations(name);
    if (!part || (gpss_package_get(office->package, relations) &&
                  !gpss_office_require_part(office, relations, "rel:Relationships", error)))
        return false;
    free_field_ends(part->root);
    if (!g_ptr_array_find(office->stories, part, NULL))
        g_ptr_array_add(office->stories, part);
    return true;
}

bool gpss_docx_load(GpssOffice *office, GError **error)
{
    static const char *const stories[] = {
        GPSS_DOCX_RELATIONS "header", GPSS_DOCX_RELATIONS "footer", GPSS_DOCX_RELATIONS "footnotes",
        GPSS_DOCX_RELATIONS "endnotes", NULL};
    if (!gpss_office_require_part(office, CONTENT_TYPES, "types:Types", error) ||
        !gpss_office_require_part(office, "_rels/.rels", "rel:Relationships", error))
        return false;
    g_autofree char *main_name =
        gpss_docx_dup_related_name(office, "", "Type", GPSS_DOCX_RELATIONS "officeDocument");
    if (!main_name)
        return gpss_refuse_file(
            error, _("it is not an ordinary Word document; “Strict Open XML” is not read"));
    if (!add_story(office, main_name, error))
        return false;
    g_autoptr(GPtrArray) relations =
        gpss_xml_list(get_relations(office, main_name), "rel:Relationship");
    for (guint i = 0; i < relations->len; i++) {
        const char *type = gpss_xml_get(relations->pdata[i], "Type");
        g_autofree char *name = resolve(main_name, relations->pdata[i]);
        if (!type || !name)
            continue;
        if (g_strv_contains(stories, type)
                ? !add_story(office, name, error)
                : g_str_equal(type, GPSS_DOCX_RELATIONS "styles") &&
                      !gpss_office_require_part(office, name, "w:styles", error))
            return false;
    }
    return true;
}

GpssPart *gpss_docx_get_properties(GpssOffice *office)
{
    return gpss_docx_get_related(office, "", GPSS_DOCX_RELATIONS "custom-properties");
}

static bool is_related_anywhere(GpssOffice *office, const char *name)
{
    const char *slash = strrchr(name, '/'), *ending = slash ? slash + 1 : name;
    g_auto(GStrv) names = gpss_package_list(office->package, "");
    for (GStrv at = names; *at; at++) {
        if (!g_str_has_suffix(*at, ".rels"))
            continue;
        const GpssPart *part = gpss_office_get_part(office, *at, NULL);
        if (!part)
            return true;
        for (const xmlNode *node = part->root->children; node; node = node->next)
            if (gpss_xml_get(node, "Target") &&
                g_str_has_suffix(gpss_xml_get(node, "Target"), ending))
                return true;
    }
    return false;
}

static void drop_unused_pictures(GpssOffice *office, const GpssPart *part)
{
    g_autoptr(GPtrArray) removed = gpss_xml_list(gpss_xml_get_removed(part->doc), "a:blip");
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (xmlNode *node = part->root; node && removed->len; node = gpss_xml_next(node, part->root))
        for (const char *const *name = (const char *[]){"r:embed", "r:id", NULL}; *name; name++)
            if (gpss_xml_get(node, *name))
                g_hash_table_add(used, (char *)gpss_xml_get(node, *name));
    for (guint i = 0; i < removed->len; i++) {
        const char *id = gpss_xml_get(removed->pdata[i], "r:embed");
        xmlNode *relation =
            gpss_xml_find_by(get_relations(office, part->name), "rel:Relationship", "Id", id);
        g_autofree char *name = resolve(part->name, relation);
        if (!name || g_hash_table_contains(used, id) || g_hash_table_contains(office->parts, name))
            continue;
        gpss_xml_remove(relation);
        if (is_related_anywhere(office, name))
            continue;
        gpss_package_remove(office->package, name);
        g_autofree char *absolute = g_strconcat("/", name, NULL);
        xmlNode *override =
            gpss_xml_find_by(gpss_office_get_part(office, CONTENT_TYPES, NULL)->root,
                             "types:Override", "PartName", absolute);
        if (override)
            gpss_xml_remove(override);
    }
}

/* Word takes two drawings with one id for damage. */
static void identify_new_drawings(GpssOffice *office)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < office->stories->len; i++)
        g_ptr_array_extend_and_steal(
            all, gpss_xml_list(((GpssPart *)office->stories->pdata[i])->root, "wp:docPr"));
    for (guint i = 0; i < all->len; i++)
        g_hash_table_add(taken, GINT_TO_POINTER((int)gpss_xml_get_number(all->pdata[i], "id")));
    for (guint i = 0, id = 1; i < all->len; i++) {
        if (gpss_xml_get(all->pdata[i], "id"))
            continue;
        while (g_hash_table_contains(taken, GUINT_TO_POINTER(id)))
            id++;
        gpss_xml_set_whole(all->pdata[i], "id", id++);
    }
}

void gpss_docx_finish(GpssOffice *office)
{
    for (guint i = 0; i < office->stories->len; i++)
        drop_unused_pictures(office, office->stories->pdata[i]);
    identify_new_drawings(office);
    const GpssPart *part = gpss_docx_get_properties(office);
    g_autoptr(GPtrArray) properties = gpss_xml_list(
        part && gpss_xml_get_removed(part->doc) ? part->root : NULL, "custom:property");
    for (guint i = 0; i < properties->len; i++)
        gpss_xml_set_whole(properties->pdata[i], "pid", i + 2);
}
