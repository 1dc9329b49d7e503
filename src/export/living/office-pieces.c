/* Finding the marked pieces of a DOCX or ODT file, and marking those of a new one. */
#include "export/living/office.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>

enum {
    MOST_IN_PARAGRAPH = 200 /* which is read anew for each of its pieces */
};

GpssOfficePiece *gpss_office_add_piece(GpssOffice *office, GpssPart *part, xmlNode *paragraph,
                                       xmlNode *holder)
{
    GpssOfficePiece *piece = g_new(GpssOfficePiece, 1);
    *piece = (GpssOfficePiece){.part = part, paragraph, holder, g_ptr_array_new()};
    g_ptr_array_add(piece->blocks, paragraph);
    g_ptr_array_add(office->file.pieces, piece);
    return piece;
}

GPtrArray *gpss_office_list_lines(const GpssOffice *office, const GpssOfficePiece *piece)
{
    if (gpss_mark_get_kind(&piece->piece.mark) == GPSS_PIECE_TABLE)
        return gpss_xml_list(piece->blocks->pdata[0], office->dialect->rows);
    return g_ptr_array_copy(piece->blocks, NULL, NULL);
}

gsize gpss_office_find_start(const GpssOfficePiece *piece, const GpssParagraph *paragraph)
{
    if (gpss_mark_get_kind(&piece->piece.mark) == GPSS_PIECE_TABLE)
        return 0;
    for (guint i = 0; i < paragraph->fields->len; i++) {
        const GpssField *field = paragraph->fields->pdata[i];
        if (field->node == piece->holder)
            return field->from;
    }
    return 0;
}

char *gpss_office_dup_line_text(const GpssOffice *office, const GpssOfficePiece *piece,
                                xmlNode *line)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) nodes = gpss_xml_list(line, office->dialect->paragraphs);
    for (guint i = 0; i < nodes->len; i++) {
        g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, nodes->pdata[i]);
        g_string_append(text, paragraph->text->str + gpss_office_find_start(piece, paragraph));
        g_string_append(text, GPSS_CELL_END);
    }
    return g_string_free(text, FALSE);
}

xmlNode *gpss_office_find_object(const GpssOffice *office, const GpssOfficePiece *piece)
{
    if (gpss_xml_is(piece->holder, office->dialect->drawings))
        return piece->holder;
    xmlNode *node = piece->holder;
    while (node && !gpss_xml_is(node, office->dialect->formulas))
        node = gpss_xml_is(node, office->dialect->unseen) ? gpss_xml_skip(node, piece->paragraph)
                                                          : gpss_xml_next(node, piece->paragraph);
    return node;
}

/* Editors write a formula anew, with signs of their own choice. So only the letters, the digits
 * and the plainest signs count. */
static guint32 sum_formula(xmlNode *formula)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GPtrArray) tokens = gpss_xml_list(formula, "m:t math:mi math:mn math:mo math:mtext");
    for (guint i = 0; i < tokens->len; i++) {
        for (const char *at = gpss_xml_get_text(tokens->pdata[i]); *at; at = g_utf8_next_char(at)) {
            gunichar c = g_str_has_prefix(at, "−") ? '-' : g_utf8_get_char(at);
            if (g_unichar_isalnum(c) || g_utf8_strchr("+-=<>", -1, c))
                g_string_append_unichar(kept, c);
        }
    }
    return gpss_checksum_of_text(kept->str);
}

static guint32 sum_file(GpssOffice *office, const char *name, bool is_formula)
{
    gpointer known;
    if (g_hash_table_lookup_extended(office->checksums, name, NULL, &known))
        return GPOINTER_TO_UINT(known);
    GBytes *bytes = gpss_package_get(office->package, name);
    guint32 checksum = bytes && !is_formula ? gpss_checksum_of_bytes(bytes) : 0;
    if (bytes && is_formula && gpss_package_may_parse(office->package, bytes, NULL)) {
        g_autoptr(xmlDoc) doc = gpss_xml_parse(bytes);
        checksum = doc ? sum_formula(xmlDocGetRootElement(doc)) : 0;
    }
    g_hash_table_insert(office->checksums, g_strdup(name), GUINT_TO_POINTER(checksum));
    return checksum;
}

/* Of any piece but a number. */
static guint32 sum_piece(GpssOffice *office, const GpssOfficePiece *piece)
{
    GpssPieceKind kind = gpss_mark_get_kind(&piece->piece.mark);
    if (kind == GPSS_PIECE_PICTURE || kind == GPSS_PIECE_FORMULA) {
        xmlNode *object = gpss_office_find_object(office, piece);
        g_autofree char *name = office->dialect->dup_content_name(office, piece->part, object);
        return name ? sum_file(office, name, kind == GPSS_PIECE_FORMULA) : sum_formula(object);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) lines = gpss_office_list_lines(office, piece);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line = gpss_office_dup_line_text(office, piece, lines->pdata[i]);
        g_string_append_printf(text, "%s" GPSS_CELL_END, line);
    }
    return gpss_checksum_of_text(text->str);
}

typedef struct {
    GpssOffice *office;
    GpssPart *part;
    GHashTable *claimed; /* the tables and paragraphs that a piece has been found for */
    GHashTable *ours;    /* the paragraphs of unedited pieces, where braces are only text */
} Search;

static bool begins_piece(const GpssOffice *office, xmlNode *node)
{
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, node);
    for (guint i = 0; i < paragraph->fields->len; i++) {
        g_auto(GpssMark) mark = {0};
        if (gpss_mark_parse(((GpssField *)paragraph->fields->pdata[i])->code->str, &mark))
            return true;
    }
    return false;
}

/* Fills in `blocks`. False if the mark is not where a piece of its kind would have it. */
static bool find_extent(Search *search, GpssOfficePiece *piece)
{
    const GpssDialect *dialect = search->office->dialect;
    GpssPieceKind kind = gpss_mark_get_kind(&piece->piece.mark);
    if (gpss_xml_is(piece->holder, dialect->drawings))
        return kind == GPSS_PIECE_PICTURE ||
               (kind == GPSS_PIECE_FORMULA && gpss_xml_find(piece->holder, dialect->formulas));
    if (kind == GPSS_PIECE_TABLE) {
        xmlNode *table = gpss_xml_find_ancestor(piece->paragraph, dialect->tables);
        if (table)
            piece->blocks->pdata[0] = table;
        return table && g_hash_table_add(search->claimed, table);
    }
    if (kind == GPSS_PIECE_PICTURE || !g_hash_table_add(search->claimed, piece->paragraph))
        return false;
    for (xmlNode *node = piece->paragraph->next;
         node && piece->blocks->len < piece->piece.mark.size; node = node->next) {
        if (!gpss_xml_is(node, dialect->paragraphs))
            continue;
        if (begins_piece(search->office, node))
            break;
        g_ptr_array_add(piece->blocks, node);
    }
    return true;
}

static void examine_piece(Search *search, GpssOfficePiece *piece)
{
    GpssOffice *office = search->office;
    piece->piece.is_edited =
        !find_extent(search, piece) || sum_piece(office, piece) != piece->piece.mark.checksum;
    if (piece->piece.is_edited || gpss_xml_is(piece->holder, office->dialect->drawings))
        return;
    for (guint i = 0; i < piece->blocks->len; i++) {
        g_autoptr(GPtrArray) nodes =
            gpss_xml_list(piece->blocks->pdata[i], office->dialect->paragraphs);
        for (guint j = 0; j < nodes->len; j++)
            g_hash_table_add(search->ours, nodes->pdata[j]);
    }
}

static GpssOfficePiece *add_marked(Search *search, xmlNode *paragraph, xmlNode *holder,
                                   const char *code)
{
    GpssMark mark;
    if (!holder || search->office->file.pieces->len > GPSS_MAX_PIECES ||
        !gpss_mark_parse(code, &mark))
        return NULL;
    GpssOfficePiece *piece = gpss_office_add_piece(search->office, search->part, paragraph, holder);
    piece->piece.mark = mark;
    return piece;
}

static void drop_last_piece(GpssOffice *office)
{
    g_ptr_array_remove_index(office->file.pieces, office->file.pieces->len - 1);
}

/* Deleting a piece's text may leave its unseen mark behind. */
static bool is_emptied(const GpssOffice *office, const GpssOfficePiece *piece,
                       const GpssParagraph *paragraph)
{
    GpssPieceKind kind = gpss_mark_get_kind(&piece->piece.mark);
    if (kind == GPSS_PIECE_FORMULA)
        return !gpss_office_find_object(office, piece);
    return piece->piece.is_edited && kind != GPSS_PIECE_TABLE && paragraph->text->len == 0;
}

static void find_fields(Search *search, const GpssParagraph *paragraph)
{
    for (guint i = 0; i < paragraph->fields->len; i++) {
        const GpssField *field = paragraph->fields->pdata[i];
        GpssOfficePiece *piece = add_marked(search, paragraph->node, field->node, field->code->str);
        if (!piece)
            continue;
        bool is_number = gpss_mark_get_kind(&piece->piece.mark) == GPSS_PIECE_NUMBER;
        if (is_number) {
            g_autofree char *text = gpss_paragraph_dup_field_text(paragraph, field);
            piece->piece.is_edited =
                !field->is_closed || gpss_checksum_of_text(text) != piece->piece.mark.checksum;
        } else {
            examine_piece(search, piece);
        }
        if (is_number ? field->is_closed && field->from == field->to
                      : is_emptied(search->office, piece, paragraph))
            drop_last_piece(search->office);
    }
}

/* Not those of the paragraphs in its text boxes and notes, which come in their turn. */
static void find_drawings(Search *search, xmlNode *paragraph)
{
    const GpssDialect *dialect = search->office->dialect;
    for (xmlNode *node = paragraph->children; node;) {
        GpssOfficePiece *piece =
            gpss_xml_is(node, dialect->drawings)
                ? add_marked(search, paragraph, node, dialect->get_description(node))
                : NULL;
        if (piece)
            examine_piece(search, piece);
        node = gpss_xml_is(node, dialect->unseen) || gpss_xml_is(node, dialect->paragraphs)
                   ? gpss_xml_skip(node, paragraph)
                   : gpss_xml_next(node, paragraph);
    }
}

static bool overlaps_atomic_field(const GpssParagraph *paragraph, gsize from, gsize to)
{
    for (guint i = 0; i < paragraph->fields->len; i++) {
        const GpssField *field = paragraph->fields->pdata[i];
        if (field->is_atomic && field->from < to && from < field->to)
            return true;
    }
    return false;
}

static void find_placeholders(Search *search, const GpssParagraph *paragraph)
{
    gsize from = 0, to = 0;
    while (search->office->file.pieces->len <= GPSS_MAX_PIECES) {
        g_autofree char *key = gpss_find_placeholder(paragraph->text->str, &from, &to);
        if (!key)
            return;
        if (overlaps_atomic_field(paragraph, from, to))
            continue;
        GpssOfficePiece *piece =
            gpss_office_add_piece(search->office, search->part, paragraph->node, NULL);
        piece->piece.mark.key = g_steal_pointer(&key);
        piece->from = from;
        piece->to = to;
    }
}

/* Writer keeps a picture that is anchored to a page outside all paragraphs. */
static void find_loose_drawings(Search *search)
{
    const GpssDialect *dialect = search->office->dialect;
    g_autofree char *names = g_strjoin(" ", dialect->paragraphs, dialect->drawings, NULL);
    g_autoptr(GPtrArray) nodes = gpss_xml_list(search->part->root, names);
    for (guint i = 0; i < nodes->len; i++) {
        xmlNode *node = nodes->pdata[i];
        GpssOfficePiece *piece =
            gpss_xml_is(node, dialect->drawings)
                ? add_marked(search, node, node, dialect->get_description(node))
                : NULL;
        if (piece)
            examine_piece(search, piece);
    }
}

bool gpss_office_find_pieces(GpssOffice *office, GpssPart *part, GError **error)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ours = g_hash_table_new(NULL, NULL);
    Search search = {office, part, claimed, ours};
    find_loose_drawings(&search);
    g_autoptr(GPtrArray) nodes = gpss_office_list_paragraphs(office, part);
    for (guint i = 0; i < nodes->len; i++) {
        g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, nodes->pdata[i]);
        guint before = office->file.pieces->len;
        find_fields(&search, paragraph);
        find_drawings(&search, paragraph->node);
        if (!g_hash_table_contains(ours, paragraph->node))
            find_placeholders(&search, paragraph);
        if (office->file.pieces->len - before > MOST_IN_PARAGRAPH)
            return gpss_refuse_file(
                error, _("a paragraph has more marks and placeholders than the limit of %d"),
                MOST_IN_PARAGRAPH);
    }
    return true;
}

/* Puts an empty mark in a block that a writer has made. Returns the kind of its piece. */
static GpssPieceKind begin_piece(GpssOffice *office, const GpssItem *item, xmlNode *block)
{
    const GpssDialect *dialect = office->dialect;
    xmlNode *first = gpss_xml_find(block, dialect->paragraphs), *after = NULL;
    xmlNode *drawing = gpss_xml_find(block, dialect->drawings);
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(dialect, first);
    const GpssField *sequence = gpss_paragraph_find_field(paragraph, "SEQ");
    GpssPieceKind kind = gpss_xml_find(block, dialect->formulas) ? GPSS_PIECE_FORMULA
                         : drawing                               ? GPSS_PIECE_PICTURE
                         : block != first                        ? GPSS_PIECE_TABLE
                         : sequence                              ? gpss_item_get_caption_kind(item)
                                                                 : gpss_item_get_text_kind(item);
    if (sequence && gpss_piece_kind_is_caption(kind))
        after = sequence->node;
    GpssOfficePiece *piece =
        gpss_office_add_piece(office, gpss_office_get_main_part(office), first,
                              drawing ? drawing : dialect->add_mark(first, after));
    if (kind == GPSS_PIECE_TABLE)
        piece->blocks->pdata[0] = block;
    return kind;
}

/* Fills in the marks of the last pieces, which are those of one entry. */
static void end_entry(GpssOffice *office, const char *key, GString *kinds, GpssStyle style)
{
    GPtrArray *pieces = office->file.pieces;
    for (guint i = 0; i < kinds->len; i++) {
        GpssOfficePiece *piece = pieces->pdata[pieces->len - kinds->len + i];
        GpssMark *mark = &piece->piece.mark;
        *mark = gpss_mark_new(key, kinds->str, i, style);
        double size = piece->blocks->len, height;
        if (gpss_mark_get_kind(mark) == GPSS_PIECE_PICTURE)
            office->dialect->get_size(piece->holder, &size, &height);
        mark->size = (guint)lround(size);
        mark->checksum = sum_piece(office, piece);
        gpss_office_store_mark(&office->file, &piece->piece);
    }
    g_string_truncate(kinds, 0);
}

/* The blocks from `node` to the next bound are those of the item. */
static void begin_pieces(GpssOffice *office, const GpssItem *item, xmlNode *node, GString *kinds)
{
    GPtrArray *pieces = office->file.pieces;
    for (bool is_first = true; node && node->type != XML_PI_NODE; node = node->next) {
        if (!gpss_xml_find(node, office->dialect->paragraphs))
            continue;
        if (is_first || item->kind != GPSS_ITEM_CODE)
            g_string_append_c(kinds, (char)begin_piece(office, item, node));
        else
            g_ptr_array_add(((GpssOfficePiece *)pieces->pdata[pieces->len - 1])->blocks, node);
        is_first = false;
    }
}

void gpss_office_mark_items(GpssOffice *office, const GpssPaper *paper)
{
    g_autoptr(GPtrArray) bounds = g_ptr_array_new();
    xmlNode *root = gpss_office_get_main_part(office)->root;
    GPSS_XML_FOR_EACH(node, root)
    {
        if (node->type == XML_PI_NODE)
            g_ptr_array_add(bounds, node);
    }
    g_autoptr(GString) kinds = g_string_new(NULL);
    const char *key = NULL;
    for (guint i = 0; i < bounds->len; i++) {
        xmlNode *bound = bounds->pdata[i];
        guint index = (guint)g_ascii_strtoull((const char *)bound->content, NULL, 10);
        const GpssItem *item = index < paper->items->len ? gpss_paper_get_item(paper, index) : NULL;
        if (!item || g_strcmp0(item->key, key) != 0)
            end_entry(office, key, kinds, paper->figure_style);
        key = item ? item->key : NULL;
        if (key)
            begin_pieces(office, item, bound->next, kinds);
        gpss_xml_remove(bound);
    }
}
