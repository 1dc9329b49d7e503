/* Office Open XML. The order of elements within each group of properties is the schema's. */
#include "export/formats.h"
#include "export/formula/markup.h"
#include "export/grid.h"
#include "export/living/marked-file.h"
#include "export/structure.h"

#include <math.h>

#define SCHEMAS "http://schemas.openxmlformats.org/"
#define RELATIONS SCHEMAS "officeDocument/2006/relationships"
#define WORD_NAMESPACE " xmlns:w=\"" SCHEMAS "wordprocessingml/2006/main\""
#define OFFICE_TYPE "application/vnd.openxmlformats-officedocument."
#define BEGIN_RELATIONS                                                                            \
    GPSS_XML_DECLARATION "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">"

typedef struct {
    const GpssPaper *paper;
    GpssPackage *package;
    GString *body, *relations;
    guint n_pictures;
} Writer;

static int twips(double points)
{
    return (int)lround(points * 20);
}

static int emus(double points)
{
    return (int)lround(points * 12700);
}

static const char *name_style(GpssTextRole role)
{
    if (role == GPSS_TEXT_CONTENTS_1 || role == GPSS_TEXT_CONTENTS_2)
        return role == GPSS_TEXT_CONTENTS_1 ? "toc 1" : "toc 2";
    return role == GPSS_TEXT_BODY ? "Normal" : gpss_text_role_get_name(role);
}

static char *dup_style_id(GpssTextRole role)
{
    g_auto(GStrv) words = g_strsplit(name_style(role), " ", -1);
    return g_strjoinv("", words);
}

static void append_style(GString *out, GpssTextRole role, const GpssPaper *paper)
{
    static const char *const alignments[] = {"left", "center", "right", "both"};
    const GpssTextStyle *style = &gpss_typography_get()->styles[role];
    g_autofree char *id = dup_style_id(role);
    bool is_body = role == GPSS_TEXT_BODY;
    int level = gpss_text_role_get_level(role);
    gpss_xml_append(out,
                    "<w:style w:type=\"paragraph\" w:default=\"%d\" w:styleId=\"%s\">"
                    "<w:name w:val=\"%s\"/>",
                    is_body, id, name_style(role));
    g_string_append(out, is_body ? "" : "<w:basedOn w:val=\"Normal\"/>");
    g_string_append(out, gpss_text_role_yields_to_body(role) ? "<w:next w:val=\"Normal\"/>" : "");
    gpss_xml_append(out,
                    "<w:qFormat/><w:pPr><w:keepNext w:val=\"%d\"/><w:pageBreakBefore w:val=\"%d\"/>"
                    "<w:widowControl/>",
                    gpss_text_role_leads(role), gpss_text_role_begins_page(role, paper));
    if (role == GPSS_TEXT_CONTENTS_1 || role == GPSS_TEXT_CONTENTS_2)
        gpss_xml_append(out,
                        "<w:tabs><w:tab w:val=\"right\" w:leader=\"dot\" w:pos=\"%d\"/></w:tabs>",
                        twips(GPSS_TEXT_WIDTH));
    gpss_xml_append(out,
                    "<w:spacing w:before=\"%d\" w:after=\"%d\" w:line=\"%d\" w:lineRule=\"auto\"/>"
                    "<w:ind w:firstLine=\"%d\"/><w:jc w:val=\"%s\"/>",
                    twips(style->before), twips(style->after),
                    (int)lround(style->line_spacing * 240), twips(style->indent),
                    alignments[style->alignment]);
    if (level)
        gpss_xml_append(out, "<w:outlineLvl w:val=\"%d\"/>", level - 1);

    bool is_code = style->face & GPSS_FACE_MONOSPACE;
    bool is_prompt = style->face & GPSS_FACE_PROMPT;
    const char *font = is_code ? GPSS_CODE_FONT : GPSS_SERIF_FONT;
    gpss_xml_append(out,
                    "</w:pPr><w:rPr><w:rFonts w:ascii=\"%s\" w:hAnsi=\"%s\" w:cs=\"%s\"/>"
                    "<w:b w:val=\"%d\"/><w:i w:val=\"%d\"/><w:caps w:val=\"%d\"/>"
                    "<w:noProof w:val=\"%d\"/><w:color w:val=\"%s\"/><w:sz w:val=\"%d\"/>"
                    "</w:rPr></w:style>",
                    font, font, font, (style->face & GPSS_FACE_BOLD) != 0, is_prompt,
                    (style->face & GPSS_FACE_CAPITALS) != 0, is_code,
                    is_prompt ? GPSS_PROMPT_COLOUR : "auto", (int)lround(style->size * 2));
}

static void append_table_style(GString *out)
{
    static const char *const sides[] = {"top", "left", "bottom", "right", "insideH", "insideV"};
    g_string_append(out, "<w:style w:type=\"table\" w:styleId=\"TableGrid\">"
                         "<w:name w:val=\"Table Grid\"/><w:tblPr><w:tblBorders>");
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        gpss_xml_append(out, "<w:%s w:val=\"single\" w:sz=\"%d\" w:space=\"0\" w:color=\"auto\"/>",
                        sides[i], (int)lround(GPSS_RULE_WIDTH * 8));
    g_string_append(out, "</w:tblBorders><w:tblCellMar>");
    for (gsize i = 0; i < 4; i++)
        gpss_xml_append(out, "<w:%s w:w=\"%d\" w:type=\"dxa\"/>", sides[i],
                        twips(i % 2 ? GPSS_CELL_PADDING : GPSS_CELL_PADDING / 2));
    g_string_append(out, "</w:tblCellMar></w:tblPr></w:style>");
}

static void add_styles(GpssPackage *package, const GpssPaper *paper)
{
    const GpssTypography *typography = gpss_typography_get();
    g_autoptr(GString) out = g_string_new(GPSS_XML_DECLARATION "<w:styles" WORD_NAMESPACE ">");
    gpss_xml_append(out,
                    "<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val=\"%s-%s\"/></w:rPr>"
                    "</w:rPrDefault></w:docDefaults>",
                    typography->language, typography->country);
    for (GpssTextRole role = 0; role < GPSS_N_TEXT_ROLES; role++)
        append_style(out, role, paper);
    append_table_style(out);
    g_string_append(out, "</w:styles>");
    gpss_package_add(package, "word/styles.xml", out->str, true);
}

static void begin_paragraph(GString *out, GpssTextRole role, bool leads)
{
    g_autofree char *id = dup_style_id(role);
    g_string_append_printf(out, "<w:p><w:pPr><w:pStyle w:val=\"%s\"/>%s</w:pPr>", id,
                           leads ? "<w:keepNext/>" : "");
}

static void append_run(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        g_string_append(out, line == lines ? "<w:r>" : "<w:r><w:br/>");
        gpss_xml_append(out, "<w:t xml:space=\"preserve\">%s</w:t></w:r>", *line);
    }
}

static void append_paragraph(GString *out, GpssTextRole role, const char *text, bool leads)
{
    begin_paragraph(out, role, leads);
    append_run(out, text);
    g_string_append(out, "</w:p>");
}

static void append_paragraphs(GString *out, GpssTextRole role, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (GStrv line = lines; *line; line++)
        append_paragraph(out, role, *line, false);
}

static void append_formula(GString *out, const GpssItem *item)
{
    g_autoptr(GArray) lines = gpss_item_typeset_formula(item);
    for (guint i = 0; i < lines->len; i++) {
        const GpssFormulaLine *line = &g_array_index(lines, GpssFormulaLine, i);
        begin_paragraph(out, GPSS_TEXT_FORMULA, i + 1 < lines->len);
        gpss_formula_append_omml(out, line->formula, line->size);
        g_string_append(out, "</w:p>");
    }
}

/* A field that the word processor can bring up to date. */
static void append_contents(Writer *self, GCancellable *cancellable)
{
    g_autoptr(GArray) lines = gpss_paper_list_contents(self->paper, cancellable);
    for (guint i = 0; i < lines->len; i++) {
        const GpssContentsLine *line = &g_array_index(lines, GpssContentsLine, i);
        begin_paragraph(self->body, GPSS_TEXT_CONTENTS_1 + line->level - 1, false);
        if (i == 0)
            g_string_append(self->body,
                            "<w:r><w:fldChar w:fldCharType=\"begin\"/></w:r><w:r><w:instrText "
                            "xml:space=\"preserve\"> TOC \\o \"1-2\" \\h </w:instrText></w:r>"
                            "<w:r><w:fldChar w:fldCharType=\"separate\"/></w:r>");
        append_run(self->body, line->text);
        g_string_append_printf(self->body, "<w:r><w:tab/><w:t>%u</w:t></w:r>%s</w:p>", line->page,
                               i + 1 == lines->len ? "<w:r><w:fldChar w:fldCharType=\"end\"/></w:r>"
                                                   : "");
    }
}

static void append_caption(Writer *self, const GpssItem *item, bool continued)
{
    g_autoptr(GpssCaption) caption = gpss_caption_new(item, continued);
    begin_paragraph(self->body, item->sheet ? GPSS_TEXT_TABLE_CAPTION : GPSS_TEXT_FIGURE_CAPTION,
                    false);
    append_run(self->body, caption->before);
    g_autofree char *step = caption->restarts ? g_strdup_printf("\\r %u ", caption->number)
                                              : g_strdup(caption->repeats ? "\\c " : "");
    gpss_xml_append(self->body,
                    "<w:fldSimple w:instr=\" SEQ %s %s\\* ARABIC \"><w:r><w:t>%u</w:t></w:r>"
                    "</w:fldSimple>",
                    caption->counter, step, caption->number);
    append_run(self->body, caption->after);
    g_string_append(self->body, "</w:p>");
}

static void append_grid(GString *out, const GpssGrid *grid)
{
    gpss_xml_append(out,
                    "<w:tbl><w:tblPr><w:tblStyle w:val=\"TableGrid\"/>"
                    "<w:tblW w:w=\"%d\" w:type=\"dxa\"/><w:tblLayout w:type=\"fixed\"/></w:tblPr>"
                    "<w:tblGrid>",
                    twips(GPSS_TEXT_WIDTH));
    for (guint column = 0; column < grid->n_columns; column++)
        gpss_xml_append(out, "<w:gridCol w:w=\"%d\"/>", twips(grid->widths[column]));
    g_string_append(out, "</w:tblGrid>");
    for (guint row = 0; row < grid->n_rows; row++) {
        g_string_append_printf(out, "<w:tr><w:trPr><w:cantSplit/>%s</w:trPr>",
                               row == 0 ? "<w:tblHeader/>" : "");
        for (guint column = 0; column < grid->n_columns; column++) {
            const GpssGridCell *cell = gpss_grid_get_cell(grid, row, column);
            g_string_append_printf(out,
                                   "<w:tc><w:tcPr><w:tcW w:w=\"%d\" w:type=\"dxa\"/>"
                                   "<w:vAlign w:val=\"center\"/></w:tcPr>",
                                   twips(grid->widths[column]));
            append_paragraph(out, cell->role, cell->text,
                             row == 0 || (grid->is_short && row + 1 < grid->n_rows));
            g_string_append(out, "</w:tc>");
        }
        g_string_append(out, "</w:tr>");
    }
    g_string_append(out, "</w:tbl>");
}

static void append_table(Writer *self, const GpssItem *item)
{
    g_autoptr(GPtrArray) grids = gpss_sheet_to_grids(item->sheet);
    for (guint i = 0; i < grids->len; i++) {
        append_caption(self, item, i > 0);
        append_grid(self->body, grids->pdata[i]);
    }
    g_autofree char *note = gpss_sheet_dup_overflow_note(item->sheet);
    append_paragraphs(self->body, GPSS_TEXT_NOTE, note);
}

static bool append_figure(Writer *self, const GpssItem *item, GError **error)
{
    guint id = ++self->n_pictures;
    double width, height;
    gpss_item_get_size(item, &width, &height);
    begin_paragraph(self->body, GPSS_TEXT_PICTURE, false);
    gpss_xml_append(
        self->body,
        "<w:r><w:drawing><wp:inline distT=\"0\" distB=\"0\" distL=\"0\" distR=\"0\">"
        "<wp:extent cx=\"%d\" cy=\"%d\"/><wp:docPr id=\"%u\" name=\"Picture %u\" descr=\"%s\"/>"
        "<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect=\"1\"/></wp:cNvGraphicFramePr>"
        "<a:graphic><a:graphicData uri=\"" SCHEMAS "drawingml/2006/picture\"><pic:pic>"
        "<pic:nvPicPr><pic:cNvPr id=\"%u\" name=\"image%u.png\"/><pic:cNvPicPr/></pic:nvPicPr>"
        /* Word must not resample it, even in another document, or it would pass for edited. */
        "<pic:blipFill><a:blip r:embed=\"image%u\" cstate=\"none\"><a:extLst>"
        "<a:ext uri=\"{28A0092B-C50C-407E-A947-70E740481C1C}\"><a14:useLocalDpi "
        "xmlns:a14=\"http://schemas.microsoft.com/office/drawing/2010/main\"/></a:ext>"
        "</a:extLst></a:blip><a:stretch><a:fillRect/></a:stretch>"
        "</pic:blipFill><pic:spPr><a:xfrm><a:off x=\"0\" y=\"0\"/><a:ext cx=\"%d\" cy=\"%d\"/>"
        "</a:xfrm><a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>"
        "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r></w:p>",
        emus(width), emus(height), id, id, item->text, id, id, id, emus(width), emus(height));
    append_caption(self, item, false);

    gpss_xml_append(self->relations,
                    "<Relationship Id=\"image%u\" Type=\"" RELATIONS "/image\" "
                    "Target=\"media/image%u.png\"/>",
                    id, id);
    g_autofree char *name = g_strdup_printf("word/media/image%u.png", id);
    return gpss_package_add_figure(self->package, name, &item->figure, self->paper->figure_style,
                                   GPSS_FIGURE_PNG, error);
}

/* "header" or "footer". */
static const char *name_page_number_place(void)
{
    return gpss_typography_get()->page_number_on_top ? "header" : "footer";
}

static void add_page_setup(Writer *self)
{
    const GpssTypography *typography = gpss_typography_get();
    const char *place = name_page_number_place();
    gpss_xml_append(self->relations,
                    "<Relationship Id=\"page\" Type=\"" RELATIONS "/%s\" Target=\"%s1.xml\"/>",
                    place, place);
    gpss_xml_append(
        self->body,
        "<w:sectPr><w:%sReference w:type=\"default\" r:id=\"page\"/>"
        "<w:pgSz w:w=\"%d\" w:h=\"%d\"/><w:pgMar w:top=\"%d\" w:right=\"%d\" "
        "w:bottom=\"%d\" w:left=\"%d\" w:header=\"%d\" w:footer=\"%d\" w:gutter=\"0\"/>",
        place, twips(GPSS_PAGE_WIDTH), twips(GPSS_PAGE_HEIGHT), twips(GPSS_PAGE_MARGIN),
        twips(GPSS_PAGE_WIDTH - GPSS_TEXT_WIDTH - typography->left_margin), twips(GPSS_PAGE_MARGIN),
        twips(typography->left_margin), twips(GPSS_PAGE_NUMBER_MARGIN),
        twips(GPSS_PAGE_NUMBER_MARGIN));
    g_string_append(self->body,
                    self->paper->has_title_page ? "<w:titlePg/></w:sectPr>" : "</w:sectPr>");

    const char *tag = typography->page_number_on_top ? "hdr" : "ftr";
    g_autoptr(GString) out = g_string_new(GPSS_XML_DECLARATION);
    gpss_xml_append(out, "<w:%s" WORD_NAMESPACE ">", tag);
    begin_paragraph(out, GPSS_TEXT_PAGE_NUMBER, false);
    gpss_xml_append(
        out, "<w:fldSimple w:instr=\" PAGE \"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:%s>",
        tag);
    g_autofree char *name = g_strdup_printf("word/%s1.xml", place);
    gpss_package_add(self->package, name, out->str, true);
}

static void add_properties(GpssPackage *package, const GpssPaper *paper)
{
    g_autoptr(GString) out = g_string_new(GPSS_XML_DECLARATION);
    gpss_xml_append(out,
                    "<cp:coreProperties xmlns:cp=\"" SCHEMAS "package/2006/metadata/"
                    "core-properties\" xmlns:dc=\"http://purl.org/dc/elements/1.1/\">"
                    "<dc:title>%s</dc:title></cp:coreProperties>",
                    paper->title);
    gpss_package_add(package, "docProps/core.xml", out->str, true);

    g_string_assign(out, GPSS_XML_DECLARATION
                    "<Properties xmlns=\"" SCHEMAS "officeDocument/2006/custom-properties\" "
                    "xmlns:vt=\"" SCHEMAS "officeDocument/2006/docPropsVTypes\">");
    for (guint i = 0; i < paper->properties->len; i++) {
        const GpssProperty *property = &g_array_index(paper->properties, GpssProperty, i);
        gpss_xml_append(out,
                        "<property fmtid=\"{D5CDD505-2E9C-101B-9397-08002B2CF9AE}\" pid=\"%u\" "
                        "name=\"%s\"><vt:lpwstr>%s</vt:lpwstr></property>",
                        i + 2, property->key, property->value);
    }
    g_string_append(out, "</Properties>");
    gpss_package_add(package, "docProps/custom.xml", out->str, true);
}

static void add_contents(GpssPackage *package)
{
    g_autoptr(GString) out = g_string_new(GPSS_XML_DECLARATION);
    gpss_xml_append(out,
                    "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
                    "<Default Extension=\"rels\" "
                    "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                    "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
                    "<Default Extension=\"png\" ContentType=\"image/png\"/>"
                    "<Override PartName=\"/docProps/core.xml\" "
                    "ContentType=\"application/vnd.openxmlformats-package.core-properties+xml\"/>"
                    "<Override PartName=\"/docProps/custom.xml\" "
                    "ContentType=\"" OFFICE_TYPE "custom-properties+xml\"/>"
                    "<Override PartName=\"/word/document.xml\" "
                    "ContentType=\"" OFFICE_TYPE "wordprocessingml.document.main+xml\"/>"
                    "<Override PartName=\"/word/styles.xml\" "
                    "ContentType=\"" OFFICE_TYPE "wordprocessingml.styles+xml\"/>"
                    "<Override PartName=\"/word/settings.xml\" "
                    "ContentType=\"" OFFICE_TYPE "wordprocessingml.settings+xml\"/>"
                    "<Override PartName=\"/word/%s1.xml\" "
                    "ContentType=\"" OFFICE_TYPE "wordprocessingml.%s+xml\"/></Types>",
                    name_page_number_place(), name_page_number_place());
    gpss_package_add(package, "[Content_Types].xml", out->str, true);
    gpss_package_add(package, "_rels/.rels",
                     BEGIN_RELATIONS
                     "<Relationship Id=\"document\" Type=\"" RELATIONS "/officeDocument\" "
                     "Target=\"word/document.xml\"/>"
                     "<Relationship Id=\"core\" Type=\"" SCHEMAS "package/2006/relationships/"
                     "metadata/core-properties\" Target=\"docProps/core.xml\"/>"
                     "<Relationship Id=\"custom\" Type=\"" RELATIONS "/custom-properties\" "
                     "Target=\"docProps/custom.xml\"/></Relationships>",
                     true);
    /* Without the mode, Word takes the file for an old one; and it would blur the pictures. */
    gpss_package_add(package, "word/settings.xml",
                     GPSS_XML_DECLARATION
                     "<w:settings" WORD_NAMESPACE "><w:compat><w:compatSetting "
                     "w:name=\"compatibilityMode\" w:uri=\"http://schemas.microsoft.com/office/"
                     "word\" w:val=\"15\"/></w:compat><w:doNotAutoCompressPictures/></w:settings>",
                     true);
}

GpssPackage *gpss_paper_pack_docx(const GpssPaper *paper, const char *path,
                                  GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssPackage) package = gpss_package_new();
    g_autoptr(GString) body = g_string_new(
        GPSS_XML_DECLARATION "<w:document" WORD_NAMESPACE " xmlns:r=\"" RELATIONS "\" "
                             "xmlns:wp=\"" SCHEMAS "drawingml/2006/wordprocessingDrawing\" "
                             "xmlns:a=\"" SCHEMAS "drawingml/2006/main\" "
                             "xmlns:pic=\"" SCHEMAS "drawingml/2006/picture\"><w:body>");
    g_autoptr(GString) relations = g_string_new(
        BEGIN_RELATIONS
        "<Relationship Id=\"styles\" Type=\"" RELATIONS "/styles\" Target=\"styles.xml\"/>"
        "<Relationship Id=\"settings\" Type=\"" RELATIONS "/settings\" Target=\"settings.xml\"/>");
    Writer self = {paper, package, body, relations};
    add_contents(package);
    add_styles(package, paper);
    add_properties(package, paper);

    if (!paper->has_title_page)
        append_paragraphs(body, GPSS_TEXT_TITLE, paper->title);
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
            append_paragraph(body, gpss_item_get_role(item), item->text, false);
        else if (item->kind != GPSS_ITEM_FIGURE)
            append_paragraphs(body, gpss_item_get_role(item), item->text);
        else if (!append_figure(&self, item, error))
            return NULL;
        if (!gpss_paper_go_on(i + 1, paper->items->len, cancellable, error))
            return NULL;
    }
    gpss_append_item_bound(body, paper->items->len);
    /* A document may not end in a table. */
    append_paragraph(body, GPSS_TEXT_BODY, "", false);
    add_page_setup(&self);

    g_string_append(body, "</w:body></w:document>");
    g_string_append(relations, "</Relationships>");
    gpss_package_add(package, "word/document.xml", body->str, true);
    gpss_package_add(package, "word/_rels/document.xml.rels", relations->str, true);
    return gpss_mark_docx(package, paper, error) ? g_steal_pointer(&package) : NULL;
}
