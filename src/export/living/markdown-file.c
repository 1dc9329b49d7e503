/* Marks in Markdown: a comment on the line before a block, or a <span> around a number. The file is
 * a list of chunks, and those that do not change are written back byte for byte. */
#include "export/living/marked-file.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/markdown.h"
#include "source/disk.h"

#define SPAN_START "<span data-gpss=\""
#define SPAN_END "</span>"
#define MARGIN " \t>" /* what may stand before a block in a list or a quotation */

typedef enum {
    CHUNK_TEXT, /* or a placeholder */
    CHUNK_NUMBER,
    CHUNK_BLOCK,
} ChunkKind;

typedef struct {
    GpssPiece piece;
    ChunkKind kind;
    GString *text; /* as it stands in the file */
    char *margin;  /* before each line of a block */
    char *body;    /* of an unedited block: its lines without that, each ending in LF */
    GList *end;    /* the chunk after which a block that follows it may be put */
    bool is_new, lacks_picture;
} Chunk;

typedef struct {
    GpssMarkedFile file;
    GpssPackage *package;
    char *path;
    const char *line_end;
    GQueue chunks;
    GpssPackage *new_pictures;
} Markdown;

static void free_chunk(gpointer data)
{
    Chunk *chunk = data;
    gpss_mark_clear(&chunk->piece.mark);
    g_string_free(chunk->text, TRUE);
    g_free(chunk->margin);
    g_free(chunk->body);
    g_free(chunk);
}

/* ---- What a piece holds ---- */

/* Of "Table 4.1" in a caption. The user may change it, as no field keeps the numbers in order. */
static gsize measure_label(const char *caption)
{
    const char *at = caption + strcspn(caption, "0123456789");
    while (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        at++;
    return (gsize)(at - caption);
}

/* Formatters change the escapes, and the length of the rule under a table's headings. */
static guint32 sum_text(GpssPieceKind kind, const char *text)
{
    if (kind == GPSS_PIECE_LISTING || kind == GPSS_PIECE_FORMULA)
        return gpss_checksum_of_text(text);
    g_autoptr(GString) kept =
        g_string_new(text + (gpss_piece_kind_is_caption(kind) ? measure_label(text) : 0));
    const char *rule = kind == GPSS_PIECE_TABLE ? strchr(kept->str, '\n') : NULL;
    if (rule)
        g_string_erase(kept, rule - kept->str, (gssize)strspn(rule + 1, "|-: "));
    return gpss_checksum_of_text(g_strdelimit(kept->str, "\\", ' '));
}

/* Only a link of our own form counts: nothing else on the disk is ever read. */
static GMatchInfo *match_picture(const char *body)
{
    g_autoptr(GRegex) form = g_regex_new(
        "^!\\[.*\\]\\((([^/\\s]+-figures)/(picture-[0-9a-f]+\\.svg))\\)\\s*$", 0, 0, NULL);
    GMatchInfo *match = NULL;
    if (!g_regex_match(form, body, 0, &match))
        g_clear_pointer(&match, g_match_info_free);
    return match;
}

/* `path` is NULL if the package has them all. */
static GBytes *read_picture(GpssPackage *package, const char *path, GMatchInfo *link)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(link);
    GBytes *own = gpss_package_get(package, parts[3]);
    g_autofree char *name = g_uri_unescape_string(parts[2], "/\\");
    if (own || !path || !name || strchr(name, '\\'))
        return own ? g_bytes_ref(own) : NULL;
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    g_autofree char *file = g_build_filename(folder, parts[3], NULL);
    bool is_plain = g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
                    !g_file_test(file, G_FILE_TEST_IS_SYMLINK) &&
                    !g_file_test(folder, G_FILE_TEST_IS_SYMLINK);
    return is_plain ? gpss_read_file(file, NULL) : NULL;
}

static bool is_unedited(const Markdown *self, Chunk *chunk, const char *body)
{
    const GpssMark *mark = &chunk->piece.mark;
    if (gpss_mark_get_kind(mark) != GPSS_PIECE_PICTURE)
        return sum_text(gpss_mark_get_kind(mark), body) == mark->checksum;
    g_autoptr(GMatchInfo) link = match_picture(body);
    g_autoptr(GBytes) picture = link ? read_picture(self->package, self->path, link) : NULL;
    chunk->lacks_picture = !picture;
    return link && (!picture || gpss_checksum_of_bytes(picture) == mark->checksum);
}

/* ---- Reading ---- */

static Chunk *new_chunk(ChunkKind kind, const char *from, const char *to)
{
    Chunk *chunk = g_new(Chunk, 1);
    *chunk = (Chunk){.kind = kind, .text = g_string_new_len(from, to - from)};
    return chunk;
}

static Chunk *add_chunk(Markdown *self, ChunkKind kind, const char *from, const char *to)
{
    g_queue_push_tail(&self->chunks, new_chunk(kind, from, to));
    return self->chunks.tail->data;
}

static void add_text(Markdown *self, const char *from, const char *to)
{
    Chunk *last = g_queue_peek_tail(&self->chunks);
    if (last && last->kind == CHUNK_TEXT && !last->piece.mark.key && !last->end)
        g_string_append_len(last->text, from, to - from);
    else
        add_chunk(self, CHUNK_TEXT, from, to);
}

static const char *skip_line(const char *line)
{
    const char *end = line + strcspn(line, "\n");
    return *end ? end + 1 : end;
}

static bool is_blank(const char *line)
{
    line += strspn(line, MARGIN "\r");
    return *line == '\n' || !*line;
}

/* The end of the fenced code that begins with that line; NULL if none does. */
static const char *skip_code(const char *line)
{
    const char *fence = line + strspn(line, MARGIN);
    const char *signs = *fence == '~' ? "~" : "`";
    gsize length = strspn(fence, signs);
    if (length < 3 || (*signs == '`' && fence[length + strcspn(fence + length, "`\n")] == '`'))
        return NULL;
    for (line = skip_line(line); *line; line = skip_line(line)) {
        fence = line + strspn(line, MARGIN);
        if (strspn(fence, signs) >= length && is_blank(fence + strspn(fence, signs)))
            return skip_line(line);
    }
    return line;
}

static bool parse_mark_line(const char *line, GpssMark *mark)
{
    line += strspn(line, MARGIN);
    if (!g_str_has_prefix(line, "<!-- GPSS "))
        return false;
    g_autofree char *text = g_strndup(line, strcspn(line, "\n"));
    return strstr(text, "-->") && is_blank(strstr(text, "-->") + 3) && gpss_mark_parse(text, mark);
}

static bool is_mark_line(const char *line)
{
    g_auto(GpssMark) mark = {0};
    return parse_mark_line(line, &mark);
}

static const char *skip_block(const char *line, guint most_lines)
{
    if (skip_code(line))
        return skip_code(line);
    for (guint i = 0; i < most_lines && !is_blank(line) && !is_mark_line(line); i++)
        line = skip_line(line);
    return line;
}

static char *dup_body(const char *line, const char *end, const char *margin)
{
    GString *body = g_string_new(NULL);
    for (; line < end; line = skip_line(line)) {
        const char *text = line;
        for (const char *at = margin; *at && *at == *text; at++)
            text++;
        g_string_append_printf(body, "%.*s\n", (int)strcspn(text, "\r\n"), text);
    }
    return g_string_free(body, FALSE);
}

/* Takes over the mark. An edited block is left to be read as text. Returns what is next. */
static const char *read_block(Markdown *self, const char *line, GpssMark mark)
{
    const char *next = skip_line(line), *start = next;
    Chunk *chunk = add_chunk(self, CHUNK_BLOCK, line, next);
    chunk->piece.mark = mark;
    chunk->margin = g_strndup(line, strspn(line, MARGIN));
    while (*start && is_blank(start))
        start = skip_line(start);
    /* The user may have written on the very next line, or a formatter wrapped ours. */
    const char *ends[] = {skip_block(start, mark.size), skip_block(start, G_MAXUINT)};
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autofree char *body = dup_body(start, ends[i], chunk->margin);
        if (is_unedited(self, chunk, body)) {
            chunk->body = g_steal_pointer(&body);
            chunk->end = self->chunks.tail;
            g_string_append_len(chunk->text, next, ends[i] - next);
            g_ptr_array_add(self->file.pieces, chunk);
            return ends[i];
        }
    }
    chunk->piece.is_edited = true;
    /* With nothing under its mark, it has been deleted. */
    if (start == next && ends[1] > start)
        g_ptr_array_add(self->file.pieces, chunk);
    return next;
}

/* Each of these reads what stands at the start of `text`, and returns its length; or 0. */

static gsize read_number(Markdown *self, const char *text)
{
    if (!g_str_has_prefix(text, SPAN_START))
        return 0;
    const char *value = text + 1 + strcspn(text + 1, "<>");
    const char *end = value + strcspn(value, "<");
    while (end[-1] == '\\' && *end)
        end += 1 + strcspn(end + 1, "<");
    g_autofree char *tag = g_strndup(text, (gsize)(value - text));
    g_auto(GpssMark) mark = {0};
    if (*value != '>' || value + 1 == end || !g_str_has_prefix(end, SPAN_END) ||
        !gpss_mark_parse(tag, &mark) || gpss_mark_get_kind(&mark) != GPSS_PIECE_NUMBER)
        return 0;
    Chunk *chunk = add_chunk(self, CHUNK_NUMBER, text, end + strlen(SPAN_END));
    g_autofree char *shown = g_strndup(value + 1, (gsize)(end - value - 1));
    gpss_mark_copy(&chunk->piece.mark, &mark);
    chunk->piece.is_edited = sum_text(GPSS_PIECE_NUMBER, shown) != mark.checksum;
    g_ptr_array_add(self->file.pieces, chunk);
    return chunk->text->len;
}

static char *unescape(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (; *text; text++) {
        text += *text == '\\' && g_ascii_ispunct(text[1]);
        g_string_append_c(plain, *text);
    }
    return g_string_free(plain, FALSE);
}

static gsize read_placeholder(Markdown *self, const char *text)
{
    if (!g_str_has_prefix(text, "{{"))
        return 0;
    g_autofree char *rest = g_strndup(text, MIN(strcspn(text + 2, "{}") + 4, 2000));
    gsize from = 0, to = 0;
    g_autofree char *key = gpss_find_placeholder(rest, &from, &to);
    if (!key || from > 0)
        return 0;
    Chunk *chunk = add_chunk(self, CHUNK_TEXT, text, text + to);
    chunk->piece.mark.key = unescape(key);
    g_ptr_array_add(self->file.pieces, chunk);
    return to;
}

/* A sign after a backslash, or code between backticks, is only text. */
static gsize measure_text(const char *text)
{
    gsize ticks = strspn(text, "`");
    if (ticks == 0)
        return *text == '\\' && text[1] ? 2 : 1 + strcspn(text + 1, "\\`<{");
    for (const char *at = text + ticks; (at = strchr(at, '`')); at += strspn(at, "`"))
        if (strspn(at, "`") == ticks)
            return (gsize)(at - text) + ticks;
    return ticks;
}

static void read_line(Markdown *self, const char *line, const char *end)
{
    g_autofree char *text = g_strndup(line, (gsize)(end - line));
    for (const char *at = text; *at;) {
        gsize length = read_number(self, at);
        length = length ? length : read_placeholder(self, at);
        if (length == 0) {
            length = measure_text(at);
            add_text(self, at, at + length);
        }
        at += length;
    }
}

/* Blocks that follow the pieces since `*first` go here, at the end of their paragraph. */
static void end_paragraph(Markdown *self, guint *first)
{
    GPtrArray *pieces = self->file.pieces;
    if (*first == pieces->len)
        return;
    add_chunk(self, CHUNK_TEXT, "", "")->end = self->chunks.tail;
    for (; *first < pieces->len; ++*first) {
        Chunk *chunk = pieces->pdata[*first];
        chunk->end = chunk->end ? chunk->end : self->chunks.tail;
    }
}

static void read_text(Markdown *self, const char *line)
{
    guint first = 0;
    if (g_str_has_prefix(line, "\xEF\xBB\xBF")) {
        add_text(self, line, line + 3);
        line += 3;
    }
    while (*line && self->file.pieces->len <= GPSS_MAX_PIECES) {
        GpssMark mark;
        const char *code_end = skip_code(line), *next = code_end ? code_end : skip_line(line);
        bool is_marked = parse_mark_line(line, &mark);
        if (is_marked || is_blank(line))
            end_paragraph(self, &first);
        if (is_marked)
            next = read_block(self, line, mark);
        else if (code_end)
            add_text(self, line, next);
        else
            read_line(self, line, next);
        line = next;
    }
    end_paragraph(self, &first);
}

/* ---- Changing ---- */

static void append_mark_line(GString *out, const GpssMark *mark)
{
    g_autofree char *text = gpss_mark_to_text(mark);
    g_string_append_printf(out, "<!-- %s -->", text);
}

static void store_mark(GpssMarkedFile *file, GpssPiece *piece)
{
    Chunk *chunk = (Chunk *)piece;
    if (chunk->kind != CHUNK_BLOCK)
        return;
    g_autofree char *rest = g_strdup(chunk->text->str + strcspn(chunk->text->str, "\r\n"));
    append_mark_line(g_string_assign(chunk->text, chunk->margin), &piece->mark);
    g_string_append(chunk->text, rest);
}

/* Takes the body. */
static void write_block(Markdown *self, Chunk *chunk, char *body)
{
    g_free(chunk->body);
    chunk->body = body;
    append_mark_line(g_string_assign(chunk->text, chunk->margin), &chunk->piece.mark);
    for (const char *line = body; *line; line = skip_line(line))
        g_string_append_printf(chunk->text, "%s%s%.*s", self->line_end, chunk->margin,
                               (int)strcspn(line, "\n"), line);
    g_string_append(chunk->text, self->line_end);
}

/* `line` with a link to the fresh picture. That has a name of its own, so the earlier text, which
 * is kept as a copy, keeps its pictures too. */
static char *link_picture(Markdown *self, const char *line, Markdown *source, const Chunk *fresh)
{
    g_autoptr(GMatchInfo) fresh_link = match_picture(fresh->body);
    g_autoptr(GMatchInfo) link = match_picture(line);
    g_autoptr(GBytes) picture = read_picture(source->package, NULL, fresh_link);
    g_autofree char *name = g_strdup_printf("picture-%08x.svg", fresh->piece.mark.checksum);
    gpss_package_put(self->new_pictures, name, picture, true);
    g_autofree char *address = gpss_markdown_dup_picture_address(self->path, name);
    int from = 0, to = 0;
    g_match_info_fetch_pos(link, 1, &from, &to);
    return g_strdup_printf("%.*s%s%s", from, line, address, line + to);
}

static GpssPieceOutcome update(GpssMarkedFile *file, GpssPiece *piece, GpssMarkedFile *source,
                               const GpssPiece *fresh)
{
    Markdown *self = (Markdown *)file;
    Chunk *chunk = (Chunk *)piece;
    const char *body = ((const Chunk *)fresh)->body;
    GpssPieceKind kind = gpss_mark_get_kind(&piece->mark);
    bool is_same = kind == GPSS_PIECE_LISTING
                       ? g_str_equal(chunk->body, body)
                       : piece->mark.checksum == fresh->mark.checksum && !chunk->lacks_picture;
    gpss_mark_copy(&piece->mark, &fresh->mark);
    if (is_same)
        store_mark(file, piece);
    else if (kind == GPSS_PIECE_PICTURE)
        write_block(self, chunk,
                    link_picture(self, chunk->body, (Markdown *)source, (const Chunk *)fresh));
    else if (gpss_piece_kind_is_caption(kind))
        write_block(self, chunk,
                    g_strdup_printf("%.*s%s", (int)measure_label(chunk->body), chunk->body,
                                    body + measure_label(body)));
    else
        write_block(self, chunk, g_strdup(body));
    return is_same ? GPSS_PIECE_SAME : GPSS_PIECE_CHANGED;
}

static GpssPiece *insert(GpssMarkedFile *file, GpssPiece *after, GpssMarkedFile *source,
                         const GpssPiece *fresh)
{
    Markdown *self = (Markdown *)file;
    const Chunk *model = (const Chunk *)fresh, *before = (Chunk *)after;
    Chunk *chunk = new_chunk(CHUNK_BLOCK, "", "");
    g_queue_insert_after(&self->chunks, before->end, chunk);
    g_ptr_array_add(file->pieces, chunk);
    chunk->end = before->end->next;
    chunk->is_new = true;
    chunk->margin = g_strdup("");
    gpss_mark_copy(&chunk->piece.mark, &fresh->mark);
    write_block(self, chunk,
                gpss_mark_get_kind(&fresh->mark) == GPSS_PIECE_PICTURE
                    ? link_picture(self, model->body, (Markdown *)source, model)
                    : g_strdup(model->body));
    return &chunk->piece;
}

static GpssPieceOutcome remove_piece(GpssMarkedFile *file, GpssPiece *piece)
{
    Chunk *chunk = (Chunk *)piece;
    g_string_truncate(chunk->text, 0);
    g_clear_pointer(&chunk->body, g_free);
    return GPSS_PIECE_CHANGED;
}

static void set_number(GpssMarkedFile *file, GpssPiece *piece, const char *text,
                       const GpssMark *mark)
{
    GString *out = ((Chunk *)piece)->text;
    g_autoptr(GString) shown = g_string_new(NULL);
    gpss_markdown_append_text(shown, text);
    GpssMark own = *mark;
    own.checksum = sum_text(GPSS_PIECE_NUMBER, shown->str);
    g_autofree char *code = gpss_mark_to_text(&own);
    g_string_printf(out, SPAN_START "%s\">%s" SPAN_END, code, shown->str);
}

/* References to captions are plain text here, so the old ones keep their numbers. A new one gets
 * the next free number of the chapter that the caption before it is in. */
static void number_captions(Markdown *self, GpssPieceKind kind)
{
    g_autoptr(GHashTable) highest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *last_stem = NULL;
    for (int numbers_new = 0; numbers_new < 2; numbers_new++) {
        g_clear_pointer(&last_stem, g_free);
        for (GList *at = self->chunks.head; at; at = at->next) {
            Chunk *chunk = at->data;
            if (!chunk->body || gpss_mark_get_kind(&chunk->piece.mark) != kind)
                continue;
            gsize end = measure_label(chunk->body), start = end;
            while (start > 0 && g_ascii_isdigit(chunk->body[start - 1]))
                start--;
            if (!chunk->is_new || !last_stem) {
                g_free(last_stem);
                last_stem = g_strndup(chunk->body, start);
            }
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(highest, last_stem));
            if (!chunk->is_new) {
                number = MAX(number, (guint)g_ascii_strtoull(chunk->body + start, NULL, 10));
            } else if (numbers_new) {
                /* A further sheet of a figure has no title, and repeats the number. */
                number += chunk->body[end] != ',';
                write_block(self, chunk,
                            g_strdup_printf("%s%u%s", last_stem, number, chunk->body + end));
            }
            g_hash_table_insert(highest, g_strdup(last_stem), GUINT_TO_POINTER(number));
        }
    }
}

/* Leaves one empty line at the end, unless there is no text yet. */
static void end_with_empty_line(GString *out, const char *line_end)
{
    while (out->len > 0 && strchr("\r\n", out->str[out->len - 1]))
        g_string_truncate(out, out->len - 1);
    if (out->len > 0)
        g_string_append(g_string_append(out, line_end), line_end);
}

static GBytes *finish(GpssMarkedFile *file, GpssMarkedFile *source, GError **error)
{
    Markdown *self = (Markdown *)file;
    number_captions(self, GPSS_PIECE_TABLE_CAPTION);
    number_captions(self, GPSS_PIECE_FIGURE_CAPTION);
    if (!gpss_markdown_save_pictures(self->new_pictures, self->path, error))
        return NULL;
    GString *out = g_string_new(NULL);
    bool follows_new = false;
    for (const GList *at = self->chunks.head; at; at = at->next) {
        const Chunk *chunk = at->data;
        if (chunk->text->len == 0)
            continue;
        if (chunk->is_new || (follows_new && !is_blank(chunk->text->str)))
            end_with_empty_line(out, self->line_end);
        g_string_append(out, chunk->text->str);
        follows_new = chunk->is_new;
    }
    return g_string_free_to_bytes(out);
}

static void free_markdown(GpssMarkedFile *file)
{
    Markdown *self = (Markdown *)file;
    g_ptr_array_unref(file->pieces);
    g_queue_clear_full(&self->chunks, free_chunk);
    gpss_package_free(self->package);
    gpss_package_free(self->new_pictures);
    g_free(self->path);
    g_free(self);
}

GpssMarkedFile *gpss_marked_markdown_new(GpssPackage *package, const char *path, GError **error)
{
    static const GpssMarkedFileClass class = {update,     insert, remove_piece, set_number,
                                              store_mark, finish, free_markdown};
    gsize size = 0;
    const char *data = g_bytes_get_data(gpss_package_get(package, GPSS_MARKDOWN_TEXT), &size);
    if (size > 0 && !g_utf8_validate_len(data, size, NULL)) {
        gpss_refuse_file(error, _("it is not text in UTF-8"));
        gpss_package_free(package);
        return NULL;
    }
    g_autofree char *text = g_strndup(size ? data : "", size);
    Markdown *self = g_new(Markdown, 1);
    *self = (Markdown){{&class, g_ptr_array_new()},
                       package,
                       g_strdup(path),
                       strstr(text, "\r\n") ? "\r\n" : "\n",
                       .new_pictures = gpss_package_new()};
    read_text(self, text);
    return &self->file;
}

/* ---- Marking a new file ---- */

static GpssPieceKind tell_kind(const GpssItem *item, guint block)
{
    if (item->kind == GPSS_ITEM_TABLE && block < 2)
        return block == 0 ? GPSS_PIECE_TABLE_CAPTION : GPSS_PIECE_TABLE;
    if (item->kind == GPSS_ITEM_FIGURE && block < 2)
        return block == 0 ? GPSS_PIECE_PICTURE : GPSS_PIECE_FIGURE_CAPTION;
    return item->kind == GPSS_ITEM_FORMULA ? GPSS_PIECE_FORMULA : gpss_item_get_text_kind(item);
}

static void append_entry(GString *out, GpssPackage *package, const GpssPaper *paper,
                         const char *key, const char *kinds, const GPtrArray *bodies)
{
    for (guint i = 0; i < bodies->len; i++) {
        const char *body = bodies->pdata[i];
        g_auto(GpssMark) mark = gpss_mark_new(key, kinds, i, paper->figure_style);
        g_autoptr(GMatchInfo) link = kinds[i] == GPSS_PIECE_PICTURE ? match_picture(body) : NULL;
        g_autoptr(GBytes) picture = link ? read_picture(package, NULL, link) : NULL;
        mark.checksum =
            picture ? gpss_checksum_of_bytes(picture) : sum_text(gpss_mark_get_kind(&mark), body);
        for (const char *line = skip_line(body); *line; line = skip_line(line))
            mark.size++;
        append_mark_line(out, &mark);
        g_string_append_printf(out, "\n%s\n", body);
    }
}

void gpss_mark_markdown(GpssPackage *package, const GpssPaper *paper, const char *text,
                        const GArray *bounds)
{
    const gsize *offsets = &g_array_index(bounds, gsize, 0);
    g_autoptr(GString) out = g_string_new_len(text, (gssize)offsets[0]);
    g_autoptr(GString) kinds = g_string_new(NULL);
    g_autoptr(GPtrArray) bodies = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paper->items->len; i++) {
        const GpssItem *item = gpss_paper_get_item(paper, i);
        const char *line = text + offsets[i], *end = text + offsets[i + 1];
        if (!item->key)
            g_string_append_len(out, line, end - line);
        for (guint block = 0; item->key && line < end; block++) {
            const char *block_end = skip_block(line, G_MAXUINT);
            g_ptr_array_add(bodies, g_strndup(line, (gsize)(block_end - line)));
            g_string_append_c(kinds, (char)tell_kind(item, block));
            line = skip_line(block_end);
        }
        if (i + 1 == paper->items->len || g_strcmp0(item[1].key, item->key) != 0) {
            append_entry(out, package, paper, item->key, kinds->str, bodies);
            g_ptr_array_set_size(bodies, 0);
            g_string_truncate(kinds, 0);
        }
    }
    if (g_str_has_suffix(out->str, "\n\n"))
        g_string_truncate(out, out->len - 1);
    gpss_package_add(package, GPSS_MARKDOWN_TEXT, out->str, true);
}
