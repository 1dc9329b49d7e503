/* Marks in OpenDocument. A live number is an input field, a picture or a formula has its mark in
 * its description, and any other piece begins with a hidden variable. Unlike bookmarks and
 * sections, these are copied with the text, and never take in what is typed after them. */
#include "export/living/office.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "export/typography.h"

#define MANIFEST "META-INF/manifest.xml"
#define VARIABLE "GPSS"
#define NOWHERE "#gpss" /* where the link that is a live number leads */
#define PARAGRAPHS "text:p text:h"
#define BOOKMARKS "text:bookmark text:bookmark-start text:bookmark-end"
#define OBJECT_CONTENT "/content.xml"

enum {
    MOST_BLANKS = 255 /* that one element is taken to stand for */
};

/* ---- The package ---- */

static xmlNode *get_root(GpssOffice *office, const char *name)
{
    const GpssPart *part = gpss_office_get_part(office, name, NULL);
    return part ? part->root : NULL;
}

static bool load(GpssOffice *office, GError **error)
{
    if (!gpss_office_require_part(office, MANIFEST, "manifest:manifest", error))
        return false;
    if (gpss_xml_find(get_root(office, MANIFEST), "manifest:encryption-data"))
        return gpss_refuse_file(error, _("it is protected by a password"));
    GpssPart *part =
        gpss_office_require_part(office, "content.xml", "office:document-content", error);
    if (!part)
        return false;
    g_ptr_array_add(office->stories, part);
    if (!gpss_package_get(office->package, "styles.xml"))
        return true;
    part = gpss_office_require_part(office, "styles.xml", "office:document-styles", error);
    if (part)
        g_ptr_array_add(office->stories, part);
    return part != NULL;
}

static GpssPart *get_properties(GpssOffice *office)
{
    return gpss_office_get_part(office, "meta.xml", NULL);
}

static const char *get_link(const xmlNode *node)
{
    const char *link = gpss_xml_get(node, "xlink:href");
    return link && g_str_has_prefix(link, "./") ? link + 2 : link;
}

/* A picture, or the folder of an object. */
static void drop_file(GpssOffice *office, const char *name)
{
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    g_auto(GStrv) inner = gpss_package_list(office->package, folder);
    for (GStrv at = inner; *at; at++)
        gpss_package_remove(office->package, *at);
    gpss_package_remove(office->package, name);
    g_autoptr(GPtrArray) entries = gpss_xml_list(get_root(office, MANIFEST), "manifest:file-entry");
    for (guint i = 0; i < entries->len; i++) {
        const char *path = gpss_xml_get(entries->pdata[i], "manifest:full-path");
        if (path && (g_str_equal(path, name) || g_str_has_prefix(path, folder)))
            gpss_xml_remove(entries->pdata[i]);
    }
}

static void drop_unused_files(GpssOffice *office)
{
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    for (guint i = 0; i < office->stories->len; i++) {
        const GpssPart *part = office->stories->pdata[i];
        GPSS_XML_FOR_EACH(node, part->root)
        {
            if (get_link(node))
                g_hash_table_add(used, (char *)get_link(node));
        }
        g_ptr_array_extend_and_steal(
            removed, gpss_xml_list(gpss_xml_get_removed(part->doc), "draw:image draw:object"));
    }
    for (guint i = 0; i < removed->len; i++) {
        const char *name = get_link(removed->pdata[i]);
        if (name && (g_str_has_prefix(name, "Pictures/") || g_str_has_prefix(name, "Object")) &&
            !g_hash_table_contains(used, name))
            drop_file(office, name);
    }
}

/* Returns the declaration if it is new. `earlier` names what the schema puts before the list. */
static xmlNode *declare(xmlNode *text, const char *kind, const char *name, const char *earlier)
{
    g_autofree char *list_name = g_strconcat(kind, "s", NULL);
    xmlNode *list = gpss_xml_find_child(text, list_name);
    if (!text || gpss_xml_find_by(list, kind, "text:name", name))
        return NULL;
    xmlNode *next = xmlFirstElementChild(text);
    while (gpss_xml_is(next, earlier))
        next = xmlNextElementSibling(next);
    xmlNode *declaration =
        gpss_xml_add(kind, list ? list : gpss_xml_add(list_name, text, next), NULL);
    gpss_xml_set(declaration, "text:name", name);
    return declaration;
}

static void finish(GpssOffice *office)
{
    drop_unused_files(office);
    xmlNode *text = gpss_xml_find(gpss_office_get_main_part(office)->root, "office:text");
    if (gpss_xml_find_by(text, "text:variable-set", "text:name", VARIABLE))
        gpss_xml_set(
            declare(text, "text:variable-decl", VARIABLE, "office:forms text:tracked-changes"),
            "office:value-type", "string");
    for (const char *const *name = (const char *[]){"Table", "Figure", NULL}; *name; name++)
        if (gpss_xml_find_by(text, "text:sequence", "text:name", *name))
            gpss_xml_set(declare(text, "text:sequence-decl", *name,
                                 "office:forms text:tracked-changes text:variable-decls"),
                         "text:display-outline-level", "0");
}

/* ---- Text and fields ---- */

static xmlNode *leave_lists(xmlNode *block)
{
    while (gpss_xml_is(block->parent,
                       "text:list text:list-item text:list-header text:numbered-paragraph"))
        block = block->parent;
    return block;
}

/* In a drawn shape, Writer drops tables, pictures and all fields but links. It tells a text box
 * that is such a shape from a frame by a style for its text. */
static bool is_in_shape(xmlNode *paragraph)
{
    const xmlNode *holder = leave_lists(paragraph)->parent;
    return gpss_xml_is(holder, "draw:custom-shape draw:rect draw:ellipse") ||
           (gpss_xml_is(holder, "draw:text-box") &&
            gpss_xml_get(holder->parent, "draw:text-style-name"));
}

static char *dup_sequence_code(const xmlNode *node)
{
    const char *name = gpss_xml_get(node, "text:name"),
               *formula = gpss_xml_get(node, "text:formula");
    formula = !formula ? "+1" : strchr(formula, ':') ? strchr(formula, ':') + 1 : formula;
    return g_strdup_printf("SEQ %s %s%s", name ? name : "",
                           g_ascii_isdigit(*formula)         ? "\\r "
                           : g_str_has_suffix(formula, "+1") ? ""
                                                             : "\\c ",
                           g_ascii_isdigit(*formula) ? formula : "");
}

/* NULL if it is not a field that matters here. */
static char *dup_code(const xmlNode *node)
{
    if (gpss_xml_is(node, "text:sequence"))
        return dup_sequence_code(node);
    if (gpss_xml_is(node, "text:variable-set"))
        return g_strdup(gpss_xml_get(node, "office:string-value"));
    if (gpss_xml_is(node, "text:a") && g_strcmp0(get_link(node), NOWHERE) == 0)
        return g_strdup(gpss_xml_get(node, "office:target-frame-name"));
    return g_strdup(gpss_xml_is(node, "text:text-input") ? gpss_xml_get(node, "text:description")
                                                         : NULL);
}

static void read_node(GpssParagraph *paragraph, xmlNode *node)
{
    if (node->type == XML_TEXT_NODE) {
        gpss_paragraph_add_span(paragraph, node, gpss_xml_get_text(node));
    } else if (gpss_xml_is(node, "text:s")) {
        double count = gpss_xml_get_number(node, "text:c");
        g_autofree char *blanks = g_strnfill((gsize)CLAMP(count, 1, MOST_BLANKS), ' ');
        gpss_paragraph_add_span(paragraph, node, blanks);
    } else if (gpss_xml_is(node, "text:tab text:line-break")) {
        gpss_paragraph_add_span(paragraph, node, gpss_xml_is(node, "text:tab") ? "\t" : "\n");
    } else {
        g_autofree char *code = dup_code(node);
        GpssField *field = code ? gpss_paragraph_add_field(paragraph, node, code) : NULL;
        bool has_text = gpss_xml_is(node, "text:span text:a text:meta loext:content-control") ||
                        (field && !gpss_xml_is(node, "text:variable-set"));
        for (xmlNode *child = node->children; has_text && child; child = child->next)
            read_node(paragraph, child);
        if (field) {
            field->is_atomic = true;
            gpss_paragraph_close_field(paragraph, field);
        }
    }
}

/* Readers collapse white space, so all but a single blank between words is spelled out. */
static void write_text(const char *text, xmlNode *parent, xmlNode *before)
{
    if (gpss_xml_is(parent, "text:text-input text:sequence")) {
        gpss_xml_add_text(text, strlen(text), parent, before);
        return;
    }
    for (const char *at = text; *at;) {
        gsize length = strcspn(at, " \n\t"), blanks = strspn(at, " ");
        if (blanks == 1 && at > text && (guchar)at[-1] > ' ' && at[1])
            length = 1;
        if (length > 0)
            gpss_xml_add_text(at, length, parent, before);
        else if (blanks > 0)
            gpss_xml_set_whole(gpss_xml_add("text:s", parent, before), "text:c", (double)blanks);
        else
            gpss_xml_add(*at == '\n' ? "text:line-break" : "text:tab", parent, before);
        at += length ? length : MAX(blanks, 1);
    }
}

static const char *get_description(xmlNode *drawing)
{
    return gpss_xml_get_text(gpss_xml_find_child(drawing, "svg:desc"));
}

static void set_mark(xmlNode *holder, const char *mark)
{
    if (gpss_xml_is(holder, "text:text-input")) {
        gpss_xml_set(holder, "text:description", mark);
    } else if (gpss_xml_is(holder, "text:a")) {
        gpss_xml_set(holder, "xlink:type", "simple");
        gpss_xml_set(holder, "xlink:href", NOWHERE);
        gpss_xml_set(holder, "office:target-frame-name", mark);
    } else if (gpss_xml_is(holder, "text:variable-set")) {
        gpss_xml_set(holder, "office:string-value", mark);
        gpss_xml_set(holder, "text:formula", NULL);
    } else {
        g_autofree char *text = gpss_describe_with_mark(get_description(holder), mark);
        xmlNode *description = gpss_xml_find_child(holder, "svg:desc");
        gpss_xml_set_text(description ? description : gpss_xml_add("svg:desc", holder, NULL), text);
    }
}

static void keep_text(const char *text, xmlNode *node)
{
    if (node->type == XML_TEXT_NODE)
        gpss_xml_add_text(text, strlen(text), node->parent, node);
    else
        write_text(text, node->parent, node);
}

static void replace_span(xmlNode *node, const char *head, const char *text, const char *tail,
                         const char *mark)
{
    keep_text(head, node);
    if (mark) {
        xmlNode *paragraph = gpss_xml_find_ancestor(node, PARAGRAPHS);
        const char *name = paragraph && is_in_shape(paragraph) ? "text:a" : "text:text-input";
        xmlNode *field = gpss_xml_add(name, node->parent, node);
        set_mark(field, mark);
        write_text(text, field, NULL);
    } else {
        write_text(text, node->parent, node);
    }
    keep_text(tail, node);
    gpss_xml_remove(node);
}

static void append_text(xmlNode *paragraph, const char *text)
{
    write_text(text, paragraph, NULL);
}

static xmlNode *add_mark(xmlNode *paragraph, xmlNode *after)
{
    xmlNode *mark =
        gpss_xml_add("text:variable-set", paragraph, after ? after->next : paragraph->children);
    gpss_xml_set(mark, "text:name", VARIABLE);
    gpss_xml_set(mark, "text:display", "none");
    gpss_xml_set(mark, "office:value-type", "string");
    gpss_xml_set(mark, "office:string-value", "");
    return mark;
}

static void set_restart(const GpssField *sequence, bool restarts)
{
    g_autofree char *next = g_strdup_printf("ooow:%s+1", gpss_xml_get(sequence->node, "text:name"));
    gpss_xml_set(sequence->node, "text:formula", restarts ? "ooow:1" : next);
}

/* ---- Pictures, tables and styles ---- */

static char *dup_content_name(GpssOffice *office, GpssPart *part, xmlNode *drawing)
{
    const xmlNode *content = gpss_xml_find_child(drawing, "draw:image draw:object");
    const char *link = get_link(content);
    return link ? g_strconcat(link, gpss_xml_is(content, "draw:object") ? OBJECT_CONTENT : "", NULL)
                : NULL;
}

static double get_length(const xmlNode *node, const char *attribute)
{
    static const struct {
        const char *name;
        double points;
    } units[] = {{"pt", 1}, {"in", 72}, {"cm", GPSS_MM(10)}, {"mm", GPSS_MM(1)}, {"pc", 12}};
    const char *text = gpss_xml_get(node, attribute);
    for (gsize i = 0; text && i < G_N_ELEMENTS(units); i++)
        if (g_str_has_suffix(text, units[i].name))
            return gpss_xml_get_number(node, attribute) * units[i].points;
    return 0;
}

static void get_size(xmlNode *drawing, double *width, double *height)
{
    *width = get_length(drawing, "svg:width");
    *height = get_length(drawing, "svg:height");
}

static void set_length(xmlNode *node, const char *attribute, double points)
{
    g_autofree char *text = g_strconcat(gpss_number_fixed(points, 2).text, "pt", NULL);
    gpss_xml_set(node, attribute, text);
}

static void set_size(xmlNode *drawing, double width, double height)
{
    set_length(drawing, "svg:width", width);
    set_length(drawing, "svg:height", height);
}

static double get_text_width(GpssOffice *office, xmlNode *paragraph)
{
    const xmlNode *page =
        gpss_xml_find(get_root(office, "styles.xml"), "style:page-layout-properties");
    double width = get_length(page, "fo:page-width") - get_length(page, "fo:margin-left") -
                   get_length(page, "fo:margin-right");
    width = width > 0 ? width : GPSS_TEXT_WIDTH;
    /* A cell's own width is in a style of its column. An even share will do. */
    xmlNode *row = gpss_xml_find_ancestor(paragraph, "table:table-row");
    return row ? width / (double)MAX(xmlChildElementCount(row), 1) : width;
}

static void adopt_picture(GpssOffice *office, xmlNode *image, GpssOffice *source)
{
    bool is_svg = g_str_has_suffix(get_link(image), ".svg");
    g_autofree char *name =
        gpss_office_name_file(office, "Pictures/gpss", is_svg ? ".svg" : ".png");
    gpss_package_put(office->package, name, gpss_package_get(source->package, get_link(image)),
                     is_svg);
    gpss_xml_set(image, "xlink:href", name);
    xmlNode *entry = gpss_xml_add("manifest:file-entry", get_root(office, MANIFEST), NULL);
    gpss_xml_set(entry, "manifest:full-path", name);
    gpss_xml_set(entry, "manifest:media-type", is_svg ? "image/svg+xml" : "image/png");
}

static void adopt(GpssOffice *office, GpssPart *part, xmlNode *copy, GpssOffice *source);

/* Puts the children of `fresh` that have those names in place of those of `own`. */
static void take_children(GpssOffice *office, GpssPart *part, xmlNode *own, GpssOffice *source,
                          xmlNode *fresh, const char *names)
{
    xmlNode *first = gpss_xml_find_child(own, names);
    for (xmlNode *node = fresh->children; first && node; node = node->next)
        if (gpss_xml_is(node, names))
            adopt(office, part, gpss_xml_copy(node, "", own, first), source);
    for (xmlNode *node = first, *next; node; node = next) {
        next = node->next;
        if (gpss_xml_is(node, names))
            gpss_xml_remove(node);
    }
}

static void take_picture(GpssOffice *office, const GpssOfficePiece *piece, GpssOffice *source,
                         xmlNode *drawing)
{
    take_children(office, piece->part, piece->holder, source, drawing, "draw:image");
}

static void take_widths(GpssOffice *office, const GpssOfficePiece *piece, GpssOffice *source,
                        xmlNode *table)
{
    take_children(office, piece->part, piece->blocks->pdata[0], source, table,
                  "table:table-column table:table-columns");
}

static xmlNode *find_style(xmlNode *root, const char *list, const char *name)
{
    return gpss_xml_find_by(gpss_xml_find_child(root, list), "style:style", "style:name", name);
}

/* A named style of the user's is used as it is. */
static void adopt_named_style(GpssOffice *office, const char *name, GpssOffice *source)
{
    xmlNode *root = get_root(office, "styles.xml");
    const xmlNode *ours = find_style(get_root(source, "styles.xml"), "office:styles", name);
    xmlNode *list = gpss_xml_find_child(root, "office:styles");
    if (ours && list && !find_style(root, "office:styles", name))
        adopt(office, NULL, gpss_xml_copy(ours, "", list, NULL), source);
}

static char *adopt_automatic_style(GpssOffice *office, GpssPart *part, const xmlNode *ours,
                                   GpssOffice *source)
{
    xmlNode *list = gpss_xml_find_child(part->root, "office:automatic-styles");
    if (!list)
        list = gpss_xml_add("office:automatic-styles", part->root,
                            gpss_xml_find_child(part->root, "office:body office:master-styles"));
    char *name = NULL;
    while (!name || find_style(part->root, "office:automatic-styles", name)) {
        g_free(name);
        name = g_strdup_printf("gpss%u", ++office->serial);
    }
    xmlNode *style = gpss_xml_copy(ours, "", list, NULL);
    gpss_xml_set(style, "style:name", name);
    /* All the width that the user's page has. */
    gpss_xml_set(gpss_xml_find(style, "style:table-properties"), "style:rel-width", "100%");
    adopt(office, NULL, style, source);
    return name;
}

/* `part` is NULL for a name that another style gives, which is never an automatic one's. */
static void adopt_style(GpssOffice *office, GpssPart *part, xmlNode *node, const char *attribute,
                        GpssOffice *source)
{
    const char *name = gpss_xml_get(node, attribute);
    if (!name)
        return;
    char *key = g_strjoin("/", part ? part->name : "", name, NULL);
    if (!g_hash_table_contains(office->styles, key)) {
        const xmlNode *automatic =
            find_style(gpss_office_get_main_part(source)->root, "office:automatic-styles", name);
        g_hash_table_insert(office->styles, g_strdup(key),
                            part && automatic
                                ? adopt_automatic_style(office, part, automatic, source)
                                : g_strdup(name));
        adopt_named_style(office, name, source);
    }
    gpss_xml_set(node, attribute, g_hash_table_lookup(office->styles, key));
    g_free(key);
}

static void adopt(GpssOffice *office, GpssPart *part, xmlNode *copy, GpssOffice *source)
{
    static const char *const attributes[] = {"text:style-name", "table:style-name",
                                             "draw:style-name", "style:parent-style-name"};
    GPSS_XML_FOR_EACH(node, copy)
    {
        for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++)
            adopt_style(office, part, node, attributes[i], source);
        /* Names must be unique, and a word processor gives its own. */
        if (gpss_xml_is(node, "table:table"))
            gpss_xml_set(node, "table:name", NULL);
        else if (gpss_xml_is(node, "draw:frame"))
            gpss_xml_set(node, "draw:name", NULL);
        else if (gpss_xml_is(node, "draw:image"))
            adopt_picture(office, node, source);
    }
}

/* Any field but our own may be there. */
static bool is_precious(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE &&
           !gpss_xml_is(node, PARAGRAPHS
                        " " BOOKMARKS
                        " text:span text:s text:tab text:line-break text:soft-page-break "
                        "text:variable-set text:sequence table:table table:table-column "
                        "table:table-columns table:table-header-rows table:table-rows "
                        "table:table-row table:table-cell");
}

static bool breaks_page(GpssOffice *office, GpssPart *part, xmlNode *paragraph)
{
    xmlNode *style = find_style(part->root, "office:automatic-styles",
                                gpss_xml_get(paragraph, "text:style-name"));
    const xmlNode *format = gpss_xml_find(style, "style:paragraph-properties");
    return gpss_xml_get(style, "style:master-page-name") ||
           gpss_xml_get(format, "fo:break-before") || gpss_xml_get(format, "fo:break-after");
}

static bool begins_chapter(GpssOffice *office, xmlNode *paragraph)
{
    return gpss_xml_is(paragraph, "text:h") &&
           gpss_xml_get_number(paragraph, "text:outline-level") <= 1;
}

static xmlNode *get_block(xmlNode *paragraph)
{
    xmlNode *anchor = is_in_shape(paragraph) ? gpss_xml_find_ancestor(paragraph, PARAGRAPHS) : NULL;
    return anchor ? get_block(anchor) : leave_lists(paragraph);
}

static const GpssDialect odt = {
    .paragraphs = PARAGRAPHS,
    .tables = "table:table",
    .rows = "table:table-row",
    .drawings = "draw:frame",
    .formulas = "draw:object",
    .bookmarks = BOOKMARKS,
    .unseen = "text:tracked-changes office:annotation",
    .uncopied = BOOKMARKS " text:variable-set text:note draw:frame draw:custom-shape "
                          "office:annotation office:annotation-end text:change text:change-start "
                          "text:change-end text:reference-mark text:reference-mark-start "
                          "text:reference-mark-end text:soft-page-break",
    .property = "meta:user-defined",
    .property_name = "meta:name",
    .load = load,
    .get_properties = get_properties,
    .finish = finish,
    .read_node = read_node,
    .replace_span = replace_span,
    .append_text = append_text,
    .add_mark = add_mark,
    .set_mark = set_mark,
    .get_description = get_description,
    .set_restart = set_restart,
    .dup_content_name = dup_content_name,
    .get_size = get_size,
    .set_size = set_size,
    .get_text_width = get_text_width,
    .take_picture = take_picture,
    .take_widths = take_widths,
    .adopt = adopt,
    .is_precious = is_precious,
    .breaks_page = breaks_page,
    .begins_chapter = begins_chapter,
    .get_block = get_block,
};

GpssMarkedFile *gpss_marked_odt_new(GpssPackage *package, GError **error)
{
    return gpss_office_new(&odt, package, error);
}

bool gpss_mark_odt(GpssPackage *package, const GpssPaper *paper, GError **error)
{
    return gpss_office_mark(&odt, package, paper, error);
}
