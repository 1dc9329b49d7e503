/* OpenDocument text. */
#include "export/formats.h"
#include "export/formula/markup.h"
#include "export/grid.h"
#include "export/living/marked-file.h"
#include "export/structure.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

#define MEDIA_TYPE "application/vnd.oasis.opendocument.text"
#define OASIS(prefix, name)                                                                        \
    " xmlns:" prefix "=\"urn:oasis:names:tc:opendocument:xmlns:" name ":1.0\""
/* clang-format off */
#define BEGIN(root) \
    GPSS_XML_DECLARATION "<office:" root OASIS("office", "office") OASIS("style", "style") \
    OASIS("text", "text") OASIS("table", "table") OASIS("draw", "drawing") OASIS("meta", "meta") \
    OASIS("fo", "xsl-fo-compatible") OASIS("svg", "svg-compatible") \
    " xmlns:xlink=\"http://www.w3.org/1999/xlink\" xmlns:dc=\"http://purl.org/dc/elements/1.1/\"" \
    " xmlns:ooow=\"http://openoffice.org/2004/writer\" office:version=\"1.2\">"
/* clang-format on */
#define POINTS(length) gpss_number_fixed(length, 2).text

typedef struct {
    const GpssPaper *paper;
    GpssPackage *package;
    GString *body, *styles, *manifest;
    guint n_pictures, n_grids;
} Writer;

static char *dup_style_id(GpssTextRole role)
{
    g_auto(GStrv) words = g_strsplit(gpss_text_role_get_name(role), " ", -1);
    return g_strjoinv("_20_", words);
}

static void append_style(GString *out, GpssTextRole role, const GpssPaper *paper)
{
    static const char *const alignments[] = {"start", "center", "end", "justify"};
    const GpssTypography *typography = gpss_typography_get();
    const GpssTextStyle *style = &typography->styles[role];
    g_autofree char *id = dup_style_id(role);
    int level = gpss_text_role_get_level(role);
    gpss_xml_append(
        out, "<style:style style:family=\"paragraph\" style:name=\"%s\" style:display-name=\"%s\"",
        id, gpss_text_role_get_name(role));
    g_string_append(out, role == GPSS_TEXT_BODY ? "" : " style:parent-style-name=\"Standard\"");
    if (gpss_text_role_yields_to_body(role))
        g_string_append(out, " style:next-style-name=\"Standard\"");
    if (role == GPSS_TEXT_COVER_HEAD)
        g_string_append(out, " style:master-page-name=\"Cover\"");
    if (level)
        gpss_xml_append(out, " style:default-outline-level=\"%d\"", level);
    gpss_xml_append(out,
                    "><style:paragraph-properties fo:margin-top=\"%spt\" fo:margin-bottom=\"%spt\" "
                    "fo:text-indent=\"%spt\" fo:line-height=\"%d%%\" fo:text-align=\"%s\" "
                    "fo:keep-with-next=\"%s\" fo:orphans=\"2\" fo:widows=\"2\"",
                    POINTS(style->before), POINTS(style->after), POINTS(style->indent),
                    (int)lround(style->line_spacing * 100), alignments[style->alignment],
                    gpss_text_role_leads(role) ? "always" : "auto");
    g_string_append(out,
                    gpss_text_role_begins_page(role, paper) ? " fo:break-before=\"page\">" : ">");
    if (role == GPSS_TEXT_CONTENTS_1 || role == GPSS_TEXT_CONTENTS_2)
        gpss_xml_append(out,
                        "<style:tab-stops><style:tab-stop style:position=\"%spt\" "
                        "style:type=\"right\" style:leader-style=\"dotted\" "
                        "style:leader-text=\".\"/></style:tab-stops>",
                        POINTS(GPSS_TEXT_WIDTH));
    g_string_append(out, "</style:paragraph-properties>");

    bool is_code = style->face & GPSS_FACE_MONOSPACE;
    gpss_xml_append(out,
                    "<style:text-properties fo:font-family=\"'%s'\" fo:font-size=\"%spt\" "
                    "fo:font-weight=\"%s\" fo:text-transform=\"%s\" fo:language=\"%s\" "
                    "fo:country=\"%s\"",
                    is_code ? GPSS_CODE_FONT : GPSS_SERIF_FONT, POINTS(style->size),
                    style->face & GPSS_FACE_BOLD ? "bold" : "normal",
                    style->face & GPSS_FACE_CAPITALS ? "uppercase" : "none",
                    is_code ? "zxx" : typography->language, is_code ? "none" : typography->country);
    if (style->face & GPSS_FACE_PROMPT)
        g_string_append(out, " fo:font-style=\"italic\" fo:color=\"#" GPSS_PROMPT_COLOUR "\"");
    g_string_append(out, "/></style:style>");
}

static void begin_paragraph(GString *out, const char *tag, GpssTextRole role)
{
    g_autofree char *id = dup_style_id(role);
    g_string_append_printf(out, "<text:%s text:style-name=\"%s\"", tag, id);
    if (gpss_text_role_get_level(role))
        g_string_append_printf(out, " text:outline-level=\"%d\"", gpss_text_role_get_level(role));
    g_string_append_c(out, '>');
}

static void append_page_setup(GString *out)
{
    const GpssTypography *typography = gpss_typography_get();
    bool on_top = typography->page_number_on_top;
    const char *place = on_top ? "header" : "footer";
    gpss_xml_append(
        out,
        "<office:automatic-styles><style:page-layout style:name=\"A4\">"
        "<style:page-layout-properties fo:page-width=\"210mm\" fo:page-height=\"297mm\" "
        "fo:margin-top=\"%spt\" fo:margin-bottom=\"%spt\" fo:margin-left=\"%spt\" "
        "fo:margin-right=\"%spt\"/><style:%s-style><style:header-footer-properties "
        "svg:height=\"%spt\" fo:margin-%s=\"4mm\"/></style:%s-style></style:page-layout>"
        "</office:automatic-styles><office:master-styles>"
        "<style:master-page style:name=\"Standard\" style:page-layout-name=\"A4\"><style:%s>",
        POINTS(on_top ? GPSS_PAGE_NUMBER_MARGIN : GPSS_PAGE_MARGIN),
        POINTS(on_top ? GPSS_PAGE_MARGIN : GPSS_PAGE_NUMBER_MARGIN),
        POINTS(typography->left_margin),
        POINTS(GPSS_PAGE_WIDTH - GPSS_TEXT_WIDTH - typography->left_margin), place,
        POINTS(GPSS_PAGE_MARGIN - GPSS_PAGE_NUMBER_MARGIN), on_top ? "bottom" : "top", place,
        place);
    begin_paragraph(out, "p", GPSS_TEXT_PAGE_NUMBER);
    gpss_xml_append(out,
                    "<text:page-number text:select-page=\"current\">1</text:page-number></text:p>"
                    "</style:%s></style:master-page><style:master-page style:name=\"Cover\" "
                    "style:page-layout-name=\"A4\" style:next-style-name=\"Standard\"><style:%s>"
                    "<text:p/></style:%s></style:master-page></office:master-styles>",
                    place, place, place);
}

static void list_file(Writer *self, const char *name, const char *type)
{
    gpss_xml_append(self->manifest,
                    "<manifest:file-entry manifest:full-path=\"%s\" manifest:media-type=\"%s\"/>",
                    name, type);
}

static void add_xml(Writer *self, const char *name, const GString *xml)
{
    list_file(self, name, "text/xml");
    gpss_package_add(self->package, name, xml->str, true);
}

static void add_styles(Writer *self)
{
    g_autoptr(GString) out = g_string_new(BEGIN("document-styles") "<office:styles>");
    for (GpssTextRole role = 0; role < GPSS_N_TEXT_ROLES; role++)
        append_style(out, role, self->paper);
    g_string_append(out, "</office:styles>");
    append_page_setup(out);
    g_string_append(out, "</office:document-styles>");
    add_xml(self, "styles.xml", out);
}

static void add_properties(Writer *self)
{
    g_autoptr(GString) out = g_string_new(BEGIN("document-meta") "<office:meta>");
    gpss_xml_append(out,
                    "<meta:generator>GPSS-Workbench/%s</meta:generator><dc:title>%s</dc:title>",
                    GPSS_VERSION, self->paper->title);
    for (guint i = 0; i < self->paper->properties->len; i++) {
        const GpssProperty *property = &g_array_index(self->paper->properties, GpssProperty, i);
        gpss_xml_append(out, "<meta:user-defined meta:name=\"%s\">%s</meta:user-defined>",
                        property->key, property->value);
    }
    g_string_append(out, "</office:meta></office:document-meta>");
    add_xml(self, "meta.xml", out);
}

/* Readers collapse white space, so all but a single blank after a word is spelled out. */
static void append_text(GString *out, const char *text)
{
    for (const char *at = text; *at;) {
        gsize word = strcspn(at, " \n"), blanks = strspn(at + word, " ");
        g_autofree char *escaped = g_markup_escape_text(at, (gssize)word);
        g_string_append(out, escaped);
        if (word > 0 && blanks == 1)
            g_string_append_c(out, ' ');
        else if (blanks > 0)
            g_string_append_printf(out, "<text:s text:c=\"%u\"/>", (guint)blanks);
        at += word + blanks;
        if (*at == '\n') {
            g_string_append(out, "<text:line-break/>");
            at++;
        }
    }
}

static void append_paragraph(GString *out, GpssTextRole role, const char *text)
{
    const char *tag = gpss_text_role_get_level(role) ? "h" : "p";
    begin_paragraph(out, tag, role);
    append_text(out, text);
    g_string_append_printf(out, "</text:%s>", tag);
}

static void append_paragraphs(GString *out, GpssTextRole role, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (GStrv line = lines; *line; line++)
        append_paragraph(out, role, *line);
}

static void append_formula(GString *out, const GpssItem *item)
{
    g_autoptr(GArray) lines = gpss_item_typeset_formula(item);
    for (guint i = 0; i < lines->len; i++) {
        const GpssFormulaLine *line = &g_array_index(lines, GpssFormulaLine, i);
        begin_paragraph(out, "p", GPSS_TEXT_FORMULA);
        gpss_xml_append(out,
                        "<draw:frame draw:style-name=\"Frame\" text:anchor-type=\"as-char\" "
                        "svg:width=\"%spt\" svg:height=\"%spt\"><draw:object>",
                        POINTS(line->width), POINTS(line->height));
        gpss_formula_append_mathml(out, line->formula, line->size);
        g_string_append(out, "</draw:object></draw:frame></text:p>");
    }
}

/* An index that the word processor can bring up to date. */
static void append_contents(Writer *self, GCancellable *cancellable)
{
    g_string_append(self->body, "<text:table-of-content text:name=\"Contents\">"
                                "<text:table-of-content-source text:outline-level=\"2\">");
    for (int level = 1; level <= 2; level++)
        gpss_xml_append(self->body,
                        "<text:table-of-content-entry-template text:outline-level=\"%d\" "
                        "text:style-name=\"Contents_20_%d\"><text:index-entry-text/>"
                        "<text:index-entry-tab-stop style:type=\"right\" style:leader-char=\".\"/>"
                        "<text:index-entry-page-number/></text:table-of-content-entry-template>",
                        level, level);
    g_string_append(self->body, "</text:table-of-content-source><text:index-body>");
    g_autoptr(GArray) lines = gpss_paper_list_contents(self->paper, cancellable);
    for (guint i = 0; i < lines->len; i++) {
        const GpssContentsLine *line = &g_array_index(lines, GpssContentsLine, i);
        begin_paragraph(self->body, "p", GPSS_TEXT_CONTENTS_1 + line->level - 1);
        append_text(self->body, line->text);
        g_string_append_printf(self->body, "<text:tab/>%u</text:p>", line->page);
    }
    g_string_append(self->body, "</text:index-body></text:table-of-content>");
}

static void append_caption(Writer *self, const GpssItem *item, bool continued)
{
    g_autoptr(GpssCaption) caption = gpss_caption_new(item, continued);
    /* Writer shows these two sequences under their names in the user's language. */
    const char *counter = item->sheet ? "Table" : "Figure";
    begin_paragraph(self->body, "p",
                    item->sheet ? GPSS_TEXT_TABLE_CAPTION : GPSS_TEXT_FIGURE_CAPTION);
    append_text(self->body, caption->before);
    g_autofree char *formula = caption->restarts
                                   ? g_strdup_printf("%u", caption->number)
                                   : g_strdup_printf("%s+%d", counter, !caption->repeats);
    gpss_xml_append(self->body,
                    "<text:sequence text:name=\"%s\" text:formula=\"ooow:%s\" "
                    "style:num-format=\"1\">%u</text:sequence>",
                    counter, formula, caption->number);
    append_text(self->body, caption->after);
    g_string_append(self->body, "</text:p>");
}

static void append_row(GString *out, const GpssGrid *grid, guint row)
{
    g_string_append(out, "<table:table-row table:style-name=\"Row\">");
    for (guint column = 0; column < grid->n_columns; column++) {
        const GpssGridCell *cell = gpss_grid_get_cell(grid, row, column);
        g_string_append(out,
                        "<table:table-cell table:style-name=\"Box\" office:value-type=\"string\">");
        append_paragraph(out, cell->role, cell->text);
        g_string_append(out, "</table:table-cell>");
    }
    g_string_append(out, "</table:table-row>");
}

static void append_grid(Writer *self, const GpssGrid *grid)
{
    guint id = ++self->n_grids;
    gpss_xml_append(self->styles,
                    "<style:style style:name=\"Table%u\" style:family=\"table\">"
                    "<style:table-properties style:width=\"%spt\" table:align=\"left\" "
                    "table:border-model=\"collapsing\" style:may-break-between-rows=\"%s\"/>"
                    "</style:style>",
                    id, POINTS(GPSS_TEXT_WIDTH), grid->is_short ? "false" : "true");
    gpss_xml_append(self->body, "<table:table table:name=\"Table%u\" table:style-name=\"Table%u\">",
                    id, id);
    for (guint column = 0; column < grid->n_columns; column++) {
        gpss_xml_append(
            self->styles,
            "<style:style style:name=\"Table%u.%u\" style:family=\"table-column\">"
            "<style:table-column-properties style:column-width=\"%spt\"/></style:style>",
            id, column, POINTS(grid->widths[column]));
        gpss_xml_append(self->body, "<table:table-column table:style-name=\"Table%u.%u\"/>", id,
                        column);
    }
    g_string_append(self->body, "<table:table-header-rows>");
    append_row(self->body, grid, 0);
    g_string_append(self->body, "</table:table-header-rows>");
    for (guint row = 1; row < grid->n_rows; row++)
        append_row(self->body, grid, row);
    g_string_append(self->body, "</table:table>");
}

static void append_table(Writer *self, const GpssItem *item)
{
    g_autoptr(GPtrArray) grids = gpss_sheet_to_grids(item->sheet);
    for (guint i = 0; i < grids->len; i++) {
        append_caption(self, item, i > 0);
        append_grid(self, grids->pdata[i]);
    }
    g_autofree char *note = gpss_sheet_dup_overflow_note(item->sheet);
    append_paragraphs(self->body, GPSS_TEXT_NOTE, note);
}

static bool append_image(Writer *self, const GpssItem *item, GpssFigureFormat format,
                         GError **error)
{
    bool is_svg = format == GPSS_FIGURE_SVG;
    g_autofree char *name =
        g_strdup_printf("Pictures/image%u.%s", self->n_pictures, is_svg ? "svg" : "png");
    gpss_xml_append(self->body,
                    "<draw:image xlink:href=\"%s\" xlink:type=\"simple\" xlink:show=\"embed\" "
                    "xlink:actuate=\"onLoad\"/>",
                    name);
    list_file(self, name, is_svg ? "image/svg+xml" : "image/png");
    return gpss_package_add_figure(self->package, name, &item->figure, self->paper->figure_style,
                                   format, error);
}

/* A reader shows the first image of the frame that it understands. */
static bool append_figure(Writer *self, const GpssItem *item, GError **error)
{
    double width, height;
    gpss_item_get_size(item, &width, &height);
    begin_paragraph(self->body, "p", GPSS_TEXT_PICTURE);
    gpss_xml_append(self->body,
                    "<draw:frame draw:style-name=\"Frame\" draw:name=\"Picture %u\" "
                    "text:anchor-type=\"as-char\" svg:width=\"%spt\" svg:height=\"%spt\">",
                    ++self->n_pictures, POINTS(width), POINTS(height));
    if (!append_image(self, item, GPSS_FIGURE_SVG, error) ||
        !append_image(self, item, GPSS_FIGURE_PNG, error))
        return false;
    gpss_xml_append(self->body, "<svg:title>%s</svg:title></draw:frame></text:p>", item->text);
    append_caption(self, item, false);
    return true;
}

static void add_content(Writer *self)
{
    gpss_xml_append(
        self->styles,
        "<style:style style:name=\"Row\" style:family=\"table-row\">"
        "<style:table-row-properties fo:keep-together=\"always\"/></style:style>"
        "<style:style style:name=\"Box\" style:family=\"table-cell\"><style:table-cell-properties "
        "style:vertical-align=\"middle\" fo:border=\"%spt solid #000000\" fo:padding-left=\"%spt\" "
        "fo:padding-right=\"%spt\" fo:padding-top=\"%spt\" fo:padding-bottom=\"%spt\"/>"
        "</style:style><style:style style:name=\"Frame\" style:family=\"graphic\">"
        "<style:graphic-properties style:vertical-pos=\"top\" style:vertical-rel=\"baseline\"/>"
        "</style:style></office:automatic-styles>"
        "<office:body><office:text><text:sequence-decls>"
        "<text:sequence-decl text:display-outline-level=\"0\" text:name=\"Table\"/>"
        "<text:sequence-decl text:display-outline-level=\"0\" text:name=\"Figure\"/>"
        "</text:sequence-decls>",
        POINTS(GPSS_RULE_WIDTH), POINTS(GPSS_CELL_PADDING), POINTS(GPSS_CELL_PADDING),
        POINTS(GPSS_CELL_PADDING / 2), POINTS(GPSS_CELL_PADDING / 2));
    append_paragraph(self->body, GPSS_TEXT_BODY, "");
    g_string_append(self->styles, self->body->str);
    g_string_append(self->styles, "</office:text></office:body></office:document-content>");
    add_xml(self, "content.xml", self->styles);
}

GpssPackage *gpss_paper_pack_odt(const GpssPaper *paper, const char *path,
                                 GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssPackage) package = gpss_package_new();
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) styles = g_string_new(BEGIN("document-content") "<office:automatic-styles>");
    g_autoptr(GString) manifest = g_string_new(GPSS_XML_DECLARATION "<manifest:manifest" OASIS(
        "manifest", "manifest") " manifest:version=\"1.2\">");
    Writer self = {paper, package, body, styles, manifest};
    /* First and uncompressed, where programs look for the file's type. */
    gpss_package_add(package, "mimetype", MEDIA_TYPE, false);
    list_file(&self, "/", MEDIA_TYPE);
    add_styles(&self);
    add_properties(&self);

    if (!paper->has_title_page)
        append_paragraph(body, GPSS_TEXT_TITLE, paper->title);
    for (guint i = 0; i < paper->items->len; i++) {
        const GpssItem *item = gpss_paper_get_item(paper, i);
        gpss_append_item_bound(body, i);
        if (item->kind == GPSS_ITEM_TABLE)
            append_table(&self, item);
        else if (item->kind == GPSS_ITEM_FORMULA)
            append_formula(body, item);
        else if (item->kind == GPSS_ITEM_CONTENTS)
            append_contents(&self, cancellable);
        else if (item->look != GPSS_LOOK_PLAIN)
            append_paragraph(body, gpss_item_get_role(item), item->text);
        else if (item->kind != GPSS_ITEM_FIGURE)
            append_paragraphs(body, gpss_item_get_role(item), item->text);
        else if (!append_figure(&self, item, error))
            return NULL;
        if (!gpss_paper_go_on(i + 1, paper->items->len, cancellable, error))
            return NULL;
    }
    gpss_append_item_bound(body, paper->items->len);
    add_content(&self);

    g_string_append(manifest, "</manifest:manifest>");
    gpss_package_add(package, "META-INF/manifest.xml", manifest->str, true);
    return gpss_mark_odt(package, paper, error) ? g_steal_pointer(&package) : NULL;
}
