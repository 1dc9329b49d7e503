/* Changing the pieces of a DOCX or ODT file. Text is changed where it stands, so that the user's
 * formatting, comments and bookmarks stay on it. */
#include "export/living/office.h"

#include <math.h>

void gpss_office_store_mark(GpssMarkedFile *file, GpssPiece *piece)
{
    g_autofree char *text = gpss_mark_to_text(&piece->mark);
    ((GpssOffice *)file)->dialect->set_mark(((GpssOfficePiece *)piece)->holder, text);
}

/* `own` is a descendant that does not count, or NULL. */
static bool holds_precious(const GpssOffice *office, xmlNode *block, const xmlNode *own)
{
    for (xmlNode *node = block; node;
         node = node == own ? gpss_xml_skip(node, block) : gpss_xml_next(node, block))
        if (node != own && office->dialect->is_precious(node))
            return true;
    return false;
}

/* Its bookmarks go to the end of the paragraph `heir`, so that no reference loses its target. */
static void discard(const GpssOffice *office, xmlNode *block, xmlNode *heir)
{
    g_autoptr(GPtrArray) bookmarks = gpss_xml_list(block, office->dialect->bookmarks);
    for (guint i = 0; heir && i < bookmarks->len; i++)
        gpss_xml_move(bookmarks->pdata[i], heir, NULL);
    gpss_xml_remove(block);
}

/* The descendant of `copy` that stands where `node` does in `original`. No bookmark is copied. */
static xmlNode *find_twin(const GpssOffice *office, xmlNode *original, const xmlNode *node,
                          xmlNode *copy)
{
    xmlNode *twin = copy;
    for (xmlNode *at = original; at && at != node && twin; at = gpss_xml_next(at, original)) {
        if (at->type != XML_ELEMENT_NODE || gpss_xml_is(at, office->dialect->bookmarks))
            continue;
        do
            twin = gpss_xml_next(twin, copy);
        while (twin && twin->type != XML_ELEMENT_NODE);
    }
    return twin;
}

/* Makes `piece` a copy of `fresh`, standing after that node. */
static void import_piece(GpssOffice *office, GpssOfficePiece *piece, GpssOffice *source,
                         const GpssOfficePiece *fresh, xmlNode *after)
{
    g_ptr_array_set_size(piece->blocks, 0);
    for (guint i = 0; i < fresh->blocks->len; i++) {
        xmlNode *block = fresh->blocks->pdata[i];
        after = gpss_xml_copy(block, office->dialect->bookmarks, after->parent, after->next);
        if (i == 0) {
            piece->paragraph = find_twin(office, block, fresh->paragraph, after);
            piece->holder = find_twin(office, block, fresh->holder, after);
        }
        office->dialect->adopt(office, piece->part, after, source);
        g_ptr_array_add(piece->blocks, after);
    }
}

/* ---- Tables and text ---- */

/* The rows or paragraphs of a piece, and their texts. */
typedef struct {
    GPtrArray *nodes, *texts;
} Lines;

static void lines_clear(Lines *lines)
{
    g_ptr_array_unref(lines->nodes);
    g_ptr_array_unref(lines->texts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

static Lines read_lines(const GpssOffice *office, const GpssOfficePiece *piece)
{
    Lines lines = {gpss_office_list_lines(office, piece), g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < lines.nodes->len; i++)
        g_ptr_array_add(lines.texts,
                        gpss_office_dup_line_text(office, piece, lines.nodes->pdata[i]));
    return lines;
}

static bool revise_line(const GpssOffice *office, const GpssOfficePiece *piece, xmlNode *line,
                        const char *text)
{
    g_auto(GStrv) cells = g_strsplit(text, GPSS_CELL_END, -1);
    g_autoptr(GPtrArray) nodes = gpss_xml_list(line, office->dialect->paragraphs);
    bool is_changed = false;
    for (guint i = 0; i < nodes->len && cells[i]; i++) {
        g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, nodes->pdata[i]);
        is_changed |= gpss_paragraph_revise(office->dialect, paragraph,
                                            gpss_office_find_start(piece, paragraph), cells[i]);
    }
    return is_changed;
}

/* For its formatting. What must be unique in a document is left out. */
static xmlNode *repeat_line(const GpssOffice *office, xmlNode *line)
{
    static const char *const ids[] = {"w14:paraId", "w14:textId", "xml:id"};
    xmlNode *copy = gpss_xml_copy(line, office->dialect->uncopied, line->parent, line->next);
    GPSS_XML_FOR_EACH(node, copy)
    {
        for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
            if (gpss_xml_get(node, ids[i]))
                gpss_xml_set(node, ids[i], NULL);
    }
    return copy;
}

/* How many lines are matched from the end. The last one always is, since a page break or a border
 * may be on it; and the first never is, since it has the mark. */
static guint count_ending(const Lines *old, const Lines *fresh)
{
    guint n_old = old->texts->len, n_fresh = fresh->texts->len, count = 0;
    while (count + 2 < MIN(n_old, n_fresh) &&
           (count == 0 || g_str_equal(old->texts->pdata[n_old - count - 1],
                                      fresh->texts->pdata[n_fresh - count - 1])))
        count++;
    return count;
}

static GpssPieceOutcome revise_lines(GpssOffice *office, GpssOfficePiece *piece, const Lines *old,
                                     const Lines *fresh)
{
    guint ending = count_ending(old, fresh);
    guint n_old = old->nodes->len - ending, n_fresh = fresh->nodes->len - ending;
    for (guint i = n_fresh; i < n_old; i++)
        if (holds_precious(office, old->nodes->pdata[i], NULL))
            return GPSS_PIECE_HELD;

    if (n_old == 0 || n_fresh == 0)
        return GPSS_PIECE_HELD;

    bool is_changed = n_old != n_fresh;
    xmlNode *line = NULL;
    for (guint i = 0; i < n_fresh; i++) {
        line = i < n_old ? old->nodes->pdata[i] : repeat_line(office, line);
        is_changed |= revise_line(office, piece, line, fresh->texts->pdata[i]);
    }
    if (ending > 0)
        is_changed |= revise_line(office, piece, old->nodes->pdata[old->nodes->len - 1],
                                  fresh->texts->pdata[fresh->texts->len - 1]);
    for (guint i = n_fresh; i < n_old; i++)
        discard(office, old->nodes->pdata[i], piece->paragraph);
    if (gpss_mark_get_kind(&piece->piece.mark) != GPSS_PIECE_TABLE) {
        g_ptr_array_set_size(piece->blocks, 1);
        g_ptr_array_add(piece->blocks, ending ? old->nodes->pdata[old->nodes->len - 1] : line);
    }
    return is_changed ? GPSS_PIECE_CHANGED : GPSS_PIECE_SAME;
}

/* The length of the longest word in each column. */
static GArray *measure_columns(const Lines *lines)
{
    GArray *lengths = g_array_new(FALSE, TRUE, sizeof(guint));
    for (guint row = 0; row < lines->texts->len; row++) {
        guint column = 0, length = 0;
        for (const char *at = lines->texts->pdata[row]; *at; at = g_utf8_next_char(at)) {
            if (column == lengths->len)
                g_array_set_size(lengths, column + 1);
            length = (guchar)*at <= ' ' ? 0 : length + 1;
            guint *longest = &g_array_index(lengths, guint, column);
            *longest = MAX(*longest, length);
            column += *at == *GPSS_CELL_END;
        }
    }
    return lengths;
}

static GpssPieceOutcome replace_table(GpssOffice *office, GpssOfficePiece *piece,
                                      GpssOffice *source, const GpssOfficePiece *fresh)
{
    xmlNode *table = piece->blocks->pdata[0];
    if (holds_precious(office, table, NULL))
        return GPSS_PIECE_HELD;
    import_piece(office, piece, source, fresh, table);
    discard(office, table, piece->paragraph);
    return GPSS_PIECE_CHANGED;
}

static GpssPieceOutcome update_text(GpssOffice *office, GpssOfficePiece *piece, GpssOffice *source,
                                    const GpssOfficePiece *fresh)
{
    g_auto(Lines) old_lines = read_lines(office, piece);
    g_auto(Lines) fresh_lines = read_lines(source, fresh);
    if (gpss_mark_get_kind(&piece->piece.mark) != GPSS_PIECE_TABLE)
        return revise_lines(office, piece, &old_lines, &fresh_lines);

    g_autoptr(GArray) had = measure_columns(&old_lines);
    g_autoptr(GArray) needs = measure_columns(&fresh_lines);
    if (had->len != needs->len)
        return replace_table(office, piece, source, fresh);
    GpssPieceOutcome outcome = revise_lines(office, piece, &old_lines, &fresh_lines);
    bool is_too_narrow = false;
    for (guint i = 0; i < had->len; i++)
        is_too_narrow |= g_array_index(needs, guint, i) > g_array_index(had, guint, i);
    if (outcome == GPSS_PIECE_CHANGED && is_too_narrow)
        office->dialect->take_widths(office, piece, source, fresh->blocks->pdata[0]);
    return outcome;
}

/* ---- Pictures and formulas ---- */

/* It keeps its place, its wrapping and the scale that the user gave it, and grows no wider than
 * the text. */
static void update_picture(GpssOffice *office, GpssOfficePiece *piece, GpssOffice *source,
                           const GpssOfficePiece *fresh)
{
    const GpssDialect *dialect = office->dialect;
    double shown, width, height;
    dialect->get_size(piece->holder, &shown, &height);
    dialect->get_size(fresh->holder, &width, &height);
    double scale = shown > 0 && piece->piece.mark.size > 0 ? shown / piece->piece.mark.size : 1;
    scale = fmin(scale, fmax(shown, dialect->get_text_width(office, piece->paragraph)) / width);
    dialect->take_picture(office, piece, source, fresh->holder);
    dialect->set_size(piece->holder, width * scale, height * scale);
}

static void update_formula(GpssOffice *office, GpssOfficePiece *piece, GpssOffice *source,
                           const GpssOfficePiece *fresh)
{
    xmlNode *old = gpss_office_find_object(office, piece);
    if (!old)
        return;
    xmlNode *copy = gpss_xml_copy(gpss_office_find_object(source, fresh), "", old->parent, old);
    office->dialect->adopt(office, piece->part, copy, source);
    if (piece->holder == old)
        piece->holder = copy;
    gpss_xml_remove(old);
}

GpssPieceOutcome gpss_office_update(GpssMarkedFile *file, GpssPiece *piece, GpssMarkedFile *source,
                                    const GpssPiece *fresh)
{
    GpssOffice *office = (GpssOffice *)file, *from = (GpssOffice *)source;
    GpssOfficePiece *self = (GpssOfficePiece *)piece;
    const GpssOfficePiece *model = (const GpssOfficePiece *)fresh;
    GpssPieceKind kind = gpss_mark_get_kind(&piece->mark);
    GpssPieceOutcome outcome = GPSS_PIECE_CHANGED;
    if (kind != GPSS_PIECE_PICTURE && kind != GPSS_PIECE_FORMULA)
        outcome = update_text(office, self, from, model);
    else if (piece->mark.checksum == fresh->mark.checksum)
        outcome = GPSS_PIECE_SAME;
    else if (kind == GPSS_PIECE_PICTURE)
        update_picture(office, self, from, model);
    else
        update_formula(office, self, from, model);
    if (outcome != GPSS_PIECE_HELD) {
        gpss_mark_copy(&piece->mark, &fresh->mark);
        gpss_office_store_mark(file, piece);
    }
    return outcome;
}

/* ---- Inserting and removing ---- */

static xmlNode *add_empty_paragraph(const GpssDialect *dialect, xmlNode *parent, xmlNode *before)
{
    g_autofree char *name = g_strndup(dialect->paragraphs, strcspn(dialect->paragraphs, " "));
    return gpss_xml_add(name, parent, before);
}

GpssPiece *gpss_office_insert(GpssMarkedFile *file, GpssPiece *after, GpssMarkedFile *source,
                              const GpssPiece *fresh)
{
    GpssOffice *office = (GpssOffice *)file;
    const GpssDialect *dialect = office->dialect;
    const GpssOfficePiece *before = (GpssOfficePiece *)after;
    GpssOfficePiece *piece = gpss_office_add_piece(office, before->part, NULL, NULL);
    gpss_mark_copy(&piece->piece.mark, &fresh->mark);
    import_piece(office, piece, (GpssOffice *)source, (const GpssOfficePiece *)fresh,
                 dialect->get_block(before->blocks->pdata[before->blocks->len - 1]));

    GpssPieceKind kind = gpss_mark_get_kind(&fresh->mark);
    xmlNode *block = piece->blocks->pdata[0];
    if (gpss_piece_kind_is_caption(kind)) {
        g_hash_table_add(office->captions, block);
        office->needs_numbering = true;
    } else if (kind == GPSS_PIECE_PICTURE) {
        double width, height, room = dialect->get_text_width(office, block);
        dialect->get_size(piece->holder, &width, &height);
        if (width > room + 1)
            dialect->set_size(piece->holder, room, height * room / width);
    } else if (kind == GPSS_PIECE_TABLE && fresh->mark.kinds[fresh->mark.index + 1] == '\0' &&
               !gpss_xml_is(xmlNextElementSibling(block), dialect->paragraphs)) {
        /* A cell or a document may not end in a table, and two tables would join. */
        add_empty_paragraph(dialect, block->parent, block->next);
    }
    return &piece->piece;
}

/* Leaves a paragraph wherever the format needs one. */
static void discard_block(GpssOffice *office, xmlNode *block)
{
    const char *paragraphs = office->dialect->paragraphs;
    xmlNode *previous = xmlPreviousElementSibling(block), *next = xmlNextElementSibling(block);
    xmlNode *heir = gpss_xml_is(previous, paragraphs) ? previous
                    : gpss_xml_is(next, paragraphs)   ? next
                                                      : NULL;
    discard(office, block,
            heir ? heir : add_empty_paragraph(office->dialect, block->parent, block));
}

static void remove_placeholder(GpssOffice *office, const GpssOfficePiece *piece)
{
    const GpssDialect *dialect = office->dialect;
    xmlNode *node = piece->paragraph;
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(dialect, node);
    gpss_paragraph_splice(dialect, paragraph, piece->from, piece->to, "", NULL);
    g_autoptr(GpssParagraph) rest = gpss_paragraph_read(dialect, node);
    /* The fields of a paragraph with no text may still be a note's number, or a page's. */
    bool has_field = false;
    for (guint i = 0; i < rest->fields->len; i++)
        has_field |= !gpss_xml_is(((GpssField *)rest->fields->pdata[i])->node, dialect->bookmarks);
    if (!*g_strstrip(rest->text->str) && !has_field && !holds_precious(office, node, NULL) &&
        !dialect->breaks_page(office, piece->part, node) && dialect->get_block(node) == node)
        discard_block(office, node);
}

/* Whether its first paragraph has words that are neither the piece nor a caption's label. */
static bool shares_paragraph(const GpssOffice *office, const GpssOfficePiece *piece, bool is_object)
{
    enum {
        LONGEST_LABEL = 30
    };
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, piece->paragraph);
    gsize length = is_object ? paragraph->text->len : gpss_office_find_start(piece, paragraph);
    bool is_caption = gpss_piece_kind_is_caption(gpss_mark_get_kind(&piece->piece.mark));
    return g_utf8_strlen(paragraph->text->str, (gssize)length) > (is_caption ? LONGEST_LABEL : 0);
}

GpssPieceOutcome gpss_office_remove(GpssMarkedFile *file, GpssPiece *piece)
{
    GpssOffice *office = (GpssOffice *)file;
    const GpssOfficePiece *self = (GpssOfficePiece *)piece;
    if (gpss_piece_is_placeholder(piece)) {
        remove_placeholder(office, self);
        return GPSS_PIECE_CHANGED;
    }
    GpssPieceKind kind = gpss_mark_get_kind(&piece->mark);
    bool is_object = kind == GPSS_PIECE_PICTURE || kind == GPSS_PIECE_FORMULA;
    xmlNode *object = is_object ? gpss_office_find_object(office, self) : NULL;
    bool is_shared = shares_paragraph(office, self, is_object);
    for (guint i = 0; i < self->blocks->len; i++)
        is_shared |= holds_precious(office, self->blocks->pdata[i], object);
    if (is_shared && !object)
        return GPSS_PIECE_HELD;

    if (is_shared)
        gpss_xml_remove(object);
    for (guint i = 0; !is_shared && i < self->blocks->len; i++)
        discard_block(office, self->blocks->pdata[i]);
    office->needs_numbering |= gpss_piece_kind_is_caption(kind);
    return GPSS_PIECE_CHANGED;
}

void gpss_office_set_number(GpssMarkedFile *file, GpssPiece *piece, const char *text,
                            const GpssMark *mark)
{
    const GpssDialect *dialect = ((GpssOffice *)file)->dialect;
    const GpssOfficePiece *self = (GpssOfficePiece *)piece;
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(dialect, self->paragraph);
    g_autofree char *code = gpss_mark_to_text(mark);
    if (gpss_piece_is_placeholder(piece)) {
        gpss_paragraph_splice(dialect, paragraph, self->from, self->to, text, code);
        return;
    }
    for (guint i = 0; i < paragraph->fields->len; i++) {
        const GpssField *field = paragraph->fields->pdata[i];
        if (field->node == self->holder) {
            gpss_paragraph_splice(dialect, paragraph, field->from, field->to, text, NULL);
            dialect->set_mark(self->holder, code);
        }
    }
}
