/* Marks in Office Open XML. A mark is an ADDIN field, as a citation manager's is, or the end of a
 * picture's description. Writer 7.4 drops the tags of content controls and the titles of pictures,
 * and Word does not copy bookmarks. */
#include "export/living/docx-package.h"

#include "export/typography.h"

#define UNSEEN "w:del w:moveFrom"
#define BOOKMARKS "w:bookmarkStart w:bookmarkEnd"
#define ANCHORED                                                                                   \
    "w:commentReference w:commentRangeStart w:commentRangeEnd w:footnoteReference "                \
    "w:endnoteReference w:footnoteRef w:endnoteRef w:drawing w:pict w:object w:sectPr "            \
    "mc:AlternateContent m:oMathPara m:oMath w:moveFromRangeStart w:moveFromRangeEnd "             \
    "w:moveToRangeStart w:moveToRangeEnd " UNSEEN
#define EMUS_PER_POINT 12700.0
#define TWIPS_PER_POINT 20.0

/* ---- Text and fields ---- */

static void read_field_character(GpssParagraph *paragraph, const xmlNode *node)
{
    const char *type = gpss_xml_get(node, "w:fldCharType");
    GPtrArray *open = paragraph->open_fields;
    if (g_strcmp0(type, "begin") == 0) {
        g_ptr_array_add(open, gpss_paragraph_add_field(paragraph, NULL, ""));
    } else if (open->len > 0) {
        GpssField *field = open->pdata[open->len - 1];
        if (!field->is_complete)
            field->from = field->to = paragraph->text->len;
        field->is_complete = true;
        if (g_strcmp0(type, "end") == 0)
            gpss_paragraph_close_field(paragraph, g_ptr_array_steal_index(open, open->len - 1));
    }
}

static void read_instruction(GpssParagraph *paragraph, xmlNode *node)
{
    GPtrArray *open = paragraph->open_fields;
    GpssField *field = open->len ? open->pdata[open->len - 1] : NULL;
    if (!field || field->is_complete)
        return;
    field->node = field->node ? field->node : node;
    g_string_append(field->code, gpss_xml_get_text(node));
}

static void read_bookmark(GpssParagraph *paragraph, xmlNode *node)
{
    enum {
        MOST_OVERLAPPING = 100
    };
    const char *name = gpss_xml_get(node, "w:name");
    if (name) {
        g_string_append(gpss_paragraph_add_field(paragraph, node, "BOOKMARK ")->code, name);
        return;
    }
    GPtrArray *fields = paragraph->fields;
    for (guint i = fields->len; i-- > 0 && fields->len - i < MOST_OVERLAPPING;) {
        GpssField *field = fields->pdata[i];
        if (gpss_xml_is(field->node, BOOKMARKS) &&
            g_strcmp0(gpss_xml_get(field->node, "w:id"), gpss_xml_get(node, "w:id")) == 0)
            gpss_paragraph_close_field(paragraph, field);
    }
}

/* The characters that are elements. A break of the page or column is no part of the text. */
static const struct {
    const char *name, *text;
} characters[] = {{"w:br", "\n"}, {"w:tab", "\t"}, {"w:noBreakHyphen", "‑"}};

static bool is_page_break(const xmlNode *node)
{
    const char *type = gpss_xml_is(node, "w:br") ? gpss_xml_get(node, "w:type") : NULL;
    return type && !g_str_equal(type, "textWrapping");
}

static void read_run(GpssParagraph *paragraph, const xmlNode *run)
{
    for (xmlNode *node = run->children; node; node = node->next) {
        if (gpss_xml_is(node, "w:t"))
            gpss_paragraph_add_span(paragraph, node, gpss_xml_get_text(node));
        else if (gpss_xml_is(node, "w:fldChar"))
            read_field_character(paragraph, node);
        else if (gpss_xml_is(node, "w:instrText"))
            read_instruction(paragraph, node);
        for (gsize i = 0; i < G_N_ELEMENTS(characters); i++)
            if (gpss_xml_is(node, characters[i].name) && !is_page_break(node))
                gpss_paragraph_add_span(paragraph, node, characters[i].text);
    }
}

static void read_node(GpssParagraph *paragraph, xmlNode *node)
{
    if (gpss_xml_is(node, "w:r")) {
        read_run(paragraph, node);
    } else if (gpss_xml_is(node, BOOKMARKS)) {
        read_bookmark(paragraph, node);
    } else if (gpss_xml_is(node, "w:fldSimple w:hyperlink w:ins w:moveTo w:sdt w:sdtContent "
                                 "w:smartTag w:customXml w:dir w:bdo")) {
        const char *code = gpss_xml_get(node, "w:instr");
        GpssField *field = code ? gpss_paragraph_add_field(paragraph, node, code) : NULL;
        for (xmlNode *child = node->children; child; child = child->next)
            read_node(paragraph, child);
        if (field)
            gpss_paragraph_close_field(paragraph, field);
    }
}

static xmlNode *add_text_element(const char *name, const char *text, gsize length, xmlNode *run,
                                 xmlNode *before)
{
    xmlNode *node = gpss_xml_add(name, run, before);
    gpss_xml_set(node, "xml:space", "preserve");
    gpss_xml_add_text(text, length, node, NULL);
    return node;
}

static void write_text(const char *text, xmlNode *run, xmlNode *before)
{
    while (*text) {
        gsize length = strcspn(text, "\n\t");
        if (length > 0)
            add_text_element("w:t", text, length, run, before);
        else
            gpss_xml_add(*text == '\n' ? "w:br" : "w:tab", run, before);
        text += MAX(length, 1);
    }
}

/* With the formatting of the run `like`, which may be NULL. */
static xmlNode *add_run(const xmlNode *like, xmlNode *parent, xmlNode *before)
{
    const xmlNode *format = gpss_xml_find_child(like, "w:rPr");
    xmlNode *run = gpss_xml_add("w:r", parent, before);
    if (format)
        gpss_xml_copy(format, "w:rPrChange", run, NULL);
    return run;
}

static void add_field_character(const char *type, const xmlNode *like, xmlNode *parent,
                                xmlNode *before)
{
    gpss_xml_set(gpss_xml_add("w:fldChar", add_run(like, parent, before), NULL), "w:fldCharType",
                 type);
}

/* Returns the element for its code. */
static xmlNode *begin_field(const xmlNode *like, xmlNode *parent, xmlNode *before)
{
    add_field_character("begin", like, parent, before);
    xmlNode *code = add_text_element("w:instrText", "", 0, add_run(like, parent, before), NULL);
    add_field_character("separate", like, parent, before);
    return code;
}

static void set_code(xmlNode *holder, const char *code)
{
    if (gpss_xml_get(holder, "w:instr")) {
        gpss_xml_set(holder, "w:instr", code);
        return;
    }
    xmlNode *paragraph = gpss_xml_find_ancestor(holder, "w:p");
    for (xmlNode *node = holder; node && !gpss_xml_is(node, "w:fldChar");
         node = gpss_xml_next(node, paragraph))
        if (gpss_xml_is(node, "w:instrText"))
            gpss_xml_set_text(node, node == holder ? code : "");
    gpss_xml_set(holder, "xml:space", "preserve");
}

static const char *get_description(xmlNode *drawing)
{
    return gpss_xml_get(gpss_xml_find(drawing, "wp:docPr"), "descr");
}

static void set_mark(xmlNode *holder, const char *mark)
{
    if (gpss_xml_is(holder, "w:drawing")) {
        g_autofree char *description = gpss_describe_with_mark(get_description(holder), mark);
        gpss_xml_set(gpss_xml_find(holder, "wp:docPr"), "descr", description);
        return;
    }
    g_autofree char *code = g_strdup_printf(" ADDIN %s ", mark);
    set_code(holder, code);
}

static void drop_if_empty(xmlNode *run)
{
    xmlNode *last = xmlLastElementChild(run);
    if (!last || gpss_xml_is(last, "w:rPr"))
        gpss_xml_remove(run);
}

static void replace_span(xmlNode *node, const char *head, const char *text, const char *tail,
                         const char *mark)
{
    xmlNode *run = node->parent;
    g_autofree char *first = mark ? g_strdup(head) : g_strconcat(head, text, tail, NULL);
    write_text(first, run, node);
    if (mark) {
        xmlNode *rest = add_run(run, run->parent, run->next);
        write_text(tail, rest, NULL);
        while (node->next)
            gpss_xml_move(node->next, rest, NULL);
        set_mark(begin_field(run, run->parent, rest), mark);
        write_text(text, add_run(run, run->parent, rest), NULL);
        add_field_character("end", run, run->parent, rest);
        drop_if_empty(rest);
    }
    gpss_xml_remove(node);
    drop_if_empty(run);
}

static void append_text(xmlNode *paragraph, const char *text)
{
    const xmlNode *like = gpss_xml_find_child(paragraph, "w:pPr");
    xmlNode *run = add_run(like, paragraph, NULL);
    write_text(text, run, NULL);
    drop_if_empty(run);
}

static xmlNode *add_mark(xmlNode *paragraph, xmlNode *after)
{
    after = after ? after : gpss_xml_find_child(paragraph, "w:pPr");
    xmlNode *holder = begin_field(NULL, paragraph, after ? after->next : paragraph->children);
    add_field_character("end", NULL, paragraph, NULL);
    return holder;
}

static void set_restart(const GpssField *sequence, bool restarts)
{
    g_auto(GStrv) words = gpss_field_split(sequence);
    g_autofree char *code =
        g_strdup_printf(" SEQ %s %s\\* ARABIC ", words[1], restarts ? "\\r 1 " : "");
    set_code(sequence->node, code);
}

/* ---- Pictures, tables and styles ---- */

static char *dup_content_name(GpssOffice *office, GpssPart *part, xmlNode *drawing)
{
    return gpss_docx_dup_related_name(office, part->name, "Id",
                                      gpss_xml_get(gpss_xml_find(drawing, "a:blip"), "r:embed"));
}

static void get_size(xmlNode *drawing, double *width, double *height)
{
    const xmlNode *extent = gpss_xml_find(drawing, "wp:extent");
    *width = gpss_xml_get_number(extent, "cx") / EMUS_PER_POINT;
    *height = gpss_xml_get_number(extent, "cy") / EMUS_PER_POINT;
}

static void set_size(xmlNode *drawing, double width, double height)
{
    xmlNode *extents[] = {gpss_xml_find(drawing, "wp:extent"),
                          gpss_xml_find_child(gpss_xml_find(drawing, "a:xfrm"), "a:ext")};
    for (gsize i = 0; i < G_N_ELEMENTS(extents); i++) {
        gpss_xml_set_whole(extents[i], "cx", width * EMUS_PER_POINT);
        gpss_xml_set_whole(extents[i], "cy", height * EMUS_PER_POINT);
    }
}

static double get_text_width(GpssOffice *office, xmlNode *paragraph)
{
    const xmlNode *cell = gpss_xml_find(gpss_xml_find_ancestor(paragraph, "w:tc"), "w:tcW");
    xmlNode *root = gpss_office_get_main_part(office)->root;
    const xmlNode *section = gpss_xml_find_child(gpss_xml_find_child(root, "w:body"), "w:sectPr");
    const xmlNode *margins = gpss_xml_find_child(section, "w:pgMar");
    double twips = g_strcmp0(gpss_xml_get(cell, "w:type"), "dxa") == 0
                       ? gpss_xml_get_number(cell, "w:w") - 3 * GPSS_CELL_PADDING * TWIPS_PER_POINT
                       : gpss_xml_get_number(gpss_xml_find_child(section, "w:pgSz"), "w:w") -
                             gpss_xml_get_number(margins, "w:left") -
                             gpss_xml_get_number(margins, "w:right");
    return twips > 0 ? twips / TWIPS_PER_POINT : GPSS_TEXT_WIDTH;
}

/* `blip` names a picture of the source. */
static void adopt_picture(GpssOffice *office, GpssPart *part, xmlNode *blip, GpssOffice *source)
{
    g_autofree char *from = dup_content_name(source, gpss_office_get_main_part(source), blip);
    g_autofree char *name = gpss_office_name_file(office, "word/media/gpss", ".png");
    gpss_package_put(office->package, name, gpss_package_get(source->package, from), false);
    gpss_xml_set(
        blip, "r:embed",
        gpss_docx_add_relation(office, part, GPSS_DOCX_RELATIONS "image", name, "image/png"));
}

static void take_picture(GpssOffice *office, const GpssOfficePiece *piece, GpssOffice *source,
                         xmlNode *drawing)
{
    xmlNode *old = gpss_xml_find(piece->holder, "a:blip");
    if (!old)
        return;
    xmlNode *blip = gpss_xml_copy(gpss_xml_find(drawing, "a:blip"), "", old->parent, old);
    adopt_picture(office, piece->part, blip, source);
    gpss_xml_remove(old);
}

static double add_widths(const GPtrArray *columns)
{
    double total = 0;
    for (guint i = 0; i < columns->len; i++)
        total += gpss_xml_get_number(columns->pdata[i], "w:w");
    return total;
}

static void take_widths(GpssOffice *office, const GpssOfficePiece *piece, GpssOffice *source,
                        xmlNode *table)
{
    xmlNode *own = piece->blocks->pdata[0];
    g_autoptr(GPtrArray) old = gpss_xml_list(gpss_xml_find_child(own, "w:tblGrid"), "w:gridCol");
    g_autoptr(GPtrArray) fresh = gpss_xml_list(table, "w:gridCol");
    g_autoptr(GPtrArray) cells = gpss_xml_list(own, "w:tc");
    double scale = add_widths(old) / add_widths(fresh);
    for (guint i = 0; old->len == fresh->len && i < cells->len; i++) {
        double width = gpss_xml_get_number(fresh->pdata[i % old->len], "w:w") * scale;
        xmlNode *cell = gpss_xml_find(cells->pdata[i], "w:tcW");
        gpss_xml_set_whole(old->pdata[i % old->len], "w:w", width);
        gpss_xml_set_whole(cell, "w:w", width);
        gpss_xml_set(cell, "w:type", "dxa");
    }
}

static xmlNode *get_styles(GpssOffice *office)
{
    const GpssPart *part = gpss_docx_get_related(office, gpss_office_get_main_part(office)->name,
                                                 GPSS_DOCX_RELATIONS "styles");
    return part ? part->root : NULL;
}

static xmlNode *obtain_styles(GpssOffice *office)
{
    if (get_styles(office))
        return get_styles(office);
    g_autofree char *name = gpss_office_name_file(office, "word/styles", ".xml");
    gpss_docx_add_relation(
        office, gpss_office_get_main_part(office), GPSS_DOCX_RELATIONS "styles", name,
        "application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml");
    const GpssPart *part = gpss_office_obtain_part(
        office, name,
        "<w:styles xmlns:w=\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\"/>");
    return part ? part->root : NULL;
}

static const char *get_style_name(const xmlNode *style)
{
    return gpss_xml_get(gpss_xml_find_child(style, "w:name"), "w:val");
}

/* Ids are no guide: a Ukrainian Word gives styles such ids as "a3". */
static const char *find_style_id(const xmlNode *styles, const char *name)
{
    for (const xmlNode *style = styles->children; style; style = style->next)
        if (get_style_name(style) && g_ascii_strcasecmp(get_style_name(style), name) == 0)
            return gpss_xml_get(style, "w:styleId");
    return NULL;
}

static void adopt(GpssOffice *office, GpssPart *part, xmlNode *copy, GpssOffice *source);

/* The user's style of that name, if there is one; else ours is added. */
static const char *adopt_style(GpssOffice *office, const char *id, GpssOffice *source)
{
    const char *known = g_hash_table_lookup(office->styles, id);
    if (known)
        return known;
    const xmlNode *ours = gpss_xml_find_by(get_styles(source), "w:style", "w:styleId", id);
    xmlNode *styles = obtain_styles(office);
    if (!ours || !styles)
        return id;
    const char *theirs = find_style_id(styles, get_style_name(ours));
    char *new_id = g_strdup(theirs ? theirs : id);
    while (!theirs && gpss_xml_find_by(styles, "w:style", "w:styleId", new_id)) {
        g_free(new_id);
        new_id = g_strdup_printf("%s%u", id, ++office->serial);
    }
    g_hash_table_insert(office->styles, g_strdup(id), new_id);
    if (!theirs) {
        xmlNode *style = gpss_xml_copy(ours, "", styles, NULL);
        gpss_xml_set(style, "w:styleId", new_id);
        gpss_xml_set(style, "w:default", NULL);
        adopt(office, NULL, style, source);
    }
    return new_id;
}

static void adopt(GpssOffice *office, GpssPart *part, xmlNode *copy, GpssOffice *source)
{
    GPSS_XML_FOR_EACH(node, copy)
    {
        if (gpss_xml_is(node, "w:pStyle w:rStyle w:tblStyle w:basedOn w:next")) {
            g_autofree char *id = g_strdup(gpss_xml_get(node, "w:val"));
            gpss_xml_set(node, "w:val", adopt_style(office, id, source));
        } else if (gpss_xml_is(node, "a:blip")) {
            adopt_picture(office, part, node, source);
        } else if (gpss_xml_is(node, "wp:docPr")) {
            gpss_xml_set(node, "id", NULL);
        } else if (gpss_xml_is(node, "w:tblW")) {
            /* All the width that the user's page has, in fiftieths of a per cent. */
            gpss_xml_set(node, "w:w", "5000");
            gpss_xml_set(node, "w:type", "pct");
        }
    }
}

static bool is_precious(const xmlNode *node)
{
    return gpss_xml_is(node, ANCHORED) || is_page_break(node);
}

static bool breaks_page(GpssOffice *office, GpssPart *part, xmlNode *paragraph)
{
    return gpss_xml_find(paragraph, "w:pageBreakBefore") != NULL;
}

static bool begins_chapter(GpssOffice *office, xmlNode *paragraph)
{
    const xmlNode *format = gpss_xml_find_child(paragraph, "w:pPr");
    const char *id = gpss_xml_get(gpss_xml_find_child(format, "w:pStyle"), "w:val");
    xmlNode *style = id ? gpss_xml_find_by(get_styles(office), "w:style", "w:styleId", id) : NULL;
    const xmlNode *level = gpss_xml_find_child(format, "w:outlineLvl");
    return g_strcmp0(gpss_xml_get(level ? level : gpss_xml_find(style, "w:outlineLvl"), "w:val"),
                     "0") == 0;
}

static xmlNode *get_block(xmlNode *paragraph)
{
    return paragraph;
}

static const GpssDialect docx = {
    .paragraphs = "w:p",
    .tables = "w:tbl",
    .rows = "w:tr",
    .drawings = "w:drawing",
    .formulas = "m:oMathPara m:oMath",
    .bookmarks = BOOKMARKS,
    .unseen = UNSEEN,
    .uncopied = ANCHORED " " BOOKMARKS " w:fldChar w:instrText w:ins w:moveTo w:rPrChange "
                         "w:pPrChange w:trPrChange w:tcPrChange w:pageBreakBefore",
    .property = "custom:property",
    .property_name = "name",
    .load = gpss_docx_load,
    .get_properties = gpss_docx_get_properties,
    .finish = gpss_docx_finish,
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

GpssMarkedFile *gpss_marked_docx_new(GpssPackage *package, GError **error)
{
    return gpss_office_new(&docx, package, error);
}

bool gpss_mark_docx(GpssPackage *package, const GpssPaper *paper, GError **error)
{
    return gpss_office_mark(&docx, package, paper, error);
}
