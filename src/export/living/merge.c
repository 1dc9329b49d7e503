/* What Refresh does with each piece, in any format. */
#include "export/living/merge.h"

#include "base/i18n.h"

enum {
    SEEN = 1 << 0, /* and found up to date, unless one of the others is set */
    CHANGED = 1 << 1,
    PLACED = 1 << 2,
    KEPT = 1 << 3,
};

enum {
    MOST_COPIES = 20 /* of an entry, at one refresh */
};

typedef struct {
    GpssMarkedFile *file, *source;
    const GpssPaper *paper;
    GHashTable *answers;
    GpssRefreshReport *report;
    GHashTable *fresh;  /* the source's pieces: a GPtrArray for each key */
    GHashTable *fates;  /* the flags above, for each key */
    GHashTable *noted;  /* the set of the report's notes */
    GHashTable *copies; /* how many each placeholder has made, by its key */
} Merger;

static void set_fate(Merger *self, const char *key, guint fate)
{
    fate |= GPOINTER_TO_UINT(g_hash_table_lookup(self->fates, key));
    g_hash_table_insert(self->fates, g_strdup(key), GUINT_TO_POINTER(fate));
}

G_GNUC_PRINTF(3, 4) static void keep(Merger *self, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_fate(self, key, KEPT);
    if (!g_hash_table_contains(self->noted, note)) {
        g_hash_table_add(self->noted, note);
        g_ptr_array_add(self->report->notes, g_steal_pointer(&note));
    }
}

/* The key, after the title of the entry's first table or figure. */
static char *name_entry(const Merger *self, const char *key)
{
    for (guint i = 0; i < self->paper->items->len; i++) {
        const GpssItem *item = gpss_paper_get_item(self->paper, i);
        if (g_strcmp0(item->key, key) == 0 && *item->text &&
            (item->kind == GPSS_ITEM_TABLE || item->kind == GPSS_ITEM_FIGURE))
            return g_strdup_printf("%s (%s)", item->text, key);
    }
    return g_strdup(key);
}

static void keep_edited(Merger *self, const GpssPiece *piece)
{
    const char *key = piece->mark.key;
    g_autofree char *name = name_entry(self, key);
    if (gpss_piece_kind_is_caption(gpss_mark_get_kind(&piece->mark)))
        keep(self, key, _("The caption of “%s” was edited by hand, and is kept."), name);
    else
        keep(self, key,
             _("“%s” was edited by hand, and is kept as it is. For a fresh one, type {{%s}} in its "
               "place."),
             name, key);
}

static void settle(Merger *self, const char *key, GpssPieceOutcome outcome)
{
    g_autofree char *name = outcome == GPSS_PIECE_HELD ? name_entry(self, key) : NULL;
    if (name)
        keep(self, key,
             _("“%s” is kept as it is, since something of yours in it, such as a comment or a "
               "footnote, would be lost. Move that out, and refresh again."),
             name);
    else
        set_fate(self, key, outcome == GPSS_PIECE_CHANGED ? CHANGED : SEEN);
}

static void merge_number(Merger *self, GpssPiece *piece, const char *text)
{
    g_auto(GpssMark) mark = gpss_mark_new(piece->mark.key, "n", 0, self->paper->figure_style);
    mark.checksum = gpss_checksum_of_text(text);
    bool is_new = gpss_piece_is_placeholder(piece);
    bool is_changed = is_new || mark.checksum != piece->mark.checksum;
    if (is_changed)
        self->file->class->set_number(self->file, piece, text, &mark);
    set_fate(self, mark.key, is_new ? PLACED : is_changed ? CHANGED : SEEN);
}

/* An entry that is not in the paper has no pieces. */
static GpssPiece *insert_pieces(Merger *self, GpssPiece *after, const char *key)
{
    const GPtrArray *pieces = g_hash_table_lookup(self->fresh, key);
    for (guint i = 0; pieces && i < pieces->len; i++)
        after = self->file->class->insert(self->file, after, self->source, pieces->pdata[i]);
    if (pieces)
        set_fate(self, key, PLACED);
    return after;
}

static void fill_placeholder(Merger *self, GpssPiece *placeholder)
{
    const char *key = placeholder->mark.key;
    const GpssAnswer *answer = g_hash_table_lookup(self->answers, key);
    if (answer->number) {
        merge_number(self, placeholder, answer->number);
        return;
    }
    guint copies = GPOINTER_TO_UINT(g_hash_table_lookup(self->copies, key)) + 1;
    g_hash_table_insert(self->copies, (char *)key, GUINT_TO_POINTER(copies));
    if (answer->entries && copies > MOST_COPIES) {
        keep(self, key, _("{{%s}} is left as it is. %s"), key, _("It is repeated too many times."));
        return;
    }
    GpssPiece *last = placeholder;
    for (guint i = 0; answer->entries && i < answer->entries->len; i++)
        last = insert_pieces(self, last, answer->entries->pdata[i]);
    if (last != placeholder)
        self->file->class->remove(self->file, placeholder);
    else
        keep(self, key, _("{{%s}} is left as it is. %s"), key,
             answer->failure ? answer->failure : _("It has nothing to show now."));
}

/* How many of the first `length` kinds are that one. */
static guint count_kind(const char *kinds, gsize length, char kind)
{
    guint count = 0;
    for (gsize i = 0; i < length && kinds[i]; i++)
        count += kinds[i] == kind;
    return count;
}

/* The second table of an entry answers to its second table now, whatever has come between. Gives
 * the index among the fresh kinds, or -1. */
static int find_counterpart(const GpssMark *mark, const char *fresh_kinds)
{
    char kind = mark->kinds[mark->index];
    guint before = count_kind(mark->kinds, mark->index, kind);
    for (int i = 0; fresh_kinds[i]; i++)
        if (fresh_kinds[i] == kind && before-- == 0)
            return i;
    return -1;
}

/* Adds the pieces that the entry did not have before, each after the nearest one that is still in
 * the document. One that it did have, and that is missing, has been deleted. */
static void add_new_pieces(Merger *self, const char *key, const GPtrArray *fresh,
                           GpssPiece **present, const guint *had)
{
    const char *kinds = ((GpssPiece *)fresh->pdata[0])->mark.kinds;
    guint seen[128] = {0};
    GpssPiece *last = NULL;
    for (guint i = 0; i < fresh->len && !last; i++)
        last = present[i];
    for (guint i = 0; last && i < fresh->len; i++) {
        bool is_new = ++seen[(int)kinds[i]] > had[(int)kinds[i]];
        if (present[i]) {
            last = present[i];
        } else if (is_new) {
            last = self->file->class->insert(self->file, last, self->source, fresh->pdata[i]);
            set_fate(self, key, CHANGED);
        }
    }
}

static void merge_entry(Merger *self, const char *key, const GPtrArray *own, const GPtrArray *fresh)
{
    const GpssMarkedFileClass *class = self->file->class;
    const char *kinds = ((GpssPiece *)fresh->pdata[0])->mark.kinds;
    g_autofree GpssPiece **present = g_new0(GpssPiece *, fresh->len);
    guint had[128] = {0};
    for (guint i = 0; i < own->len; i++) {
        GpssPiece *piece = own->pdata[i];
        /* A kept piece still tells of the entry as it was when that piece was made. */
        for (const char *kind = "hplctife"; *kind; kind++)
            had[(int)*kind] = MAX(had[(int)*kind], count_kind(piece->mark.kinds, G_MAXSIZE, *kind));
        int index = find_counterpart(&piece->mark, kinds);
        if (piece->is_edited)
            keep_edited(self, piece);
        else if (index < 0)
            settle(self, key, class->remove(self->file, piece));
        else
            settle(self, key, class->update(self->file, piece, self->source, fresh->pdata[index]));
        if (index >= 0 && !g_str_equal(piece->mark.kinds, kinds)) {
            g_free(piece->mark.kinds);
            piece->mark.kinds = g_strdup(kinds);
            piece->mark.index = (guint)index;
            class->store_mark(self->file, piece);
        }
        if (index >= 0 && !present[index])
            present[index] = piece;
    }
    add_new_pieces(self, key, fresh, present, had);
}

static void merge_marked(Merger *self, const char *key, const GPtrArray *own)
{
    const GpssAnswer *answer = g_hash_table_lookup(self->answers, key);
    const GPtrArray *fresh = g_hash_table_lookup(self->fresh, key);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (guint i = 0; i < own->len; i++) {
        GpssPiece *piece = own->pdata[i];
        bool is_number = gpss_mark_get_kind(&piece->mark) == GPSS_PIECE_NUMBER;
        if (is_number ? !answer->number : !fresh)
            keep(self, key, _("“%s” cannot be made now, and is kept as it was. %s"), key,
                 answer->failure ? answer->failure : _("It has nothing to show now."));
        else if (!is_number)
            g_ptr_array_add(blocks, piece);
        else if (piece->is_edited)
            keep_edited(self, piece);
        else
            merge_number(self, piece, answer->number);
    }
    if (blocks->len > 0)
        merge_entry(self, key, blocks, fresh);
}

/* `keys` gets them in the file's order, and may be NULL. */
static GHashTable *group_by_key(const GpssMarkedFile *file, GPtrArray *keys)
{
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < file->pieces->len; i++) {
        GpssPiece *piece = file->pieces->pdata[i];
        if (gpss_piece_is_placeholder(piece))
            continue;
        if (!g_hash_table_contains(groups, piece->mark.key)) {
            char *key = g_strdup(piece->mark.key);
            g_hash_table_insert(groups, key, g_ptr_array_new());
            if (keys)
                g_ptr_array_add(keys, key);
        }
        g_ptr_array_add(g_hash_table_lookup(groups, piece->mark.key), piece);
    }
    return groups;
}

static void reverse(GPtrArray *array)
{
    for (guint i = 0; i < array->len / 2; i++) {
        gpointer first = array->pdata[i];
        array->pdata[i] = array->pdata[array->len - 1 - i];
        array->pdata[array->len - 1 - i] = first;
    }
}

bool gpss_merge_pieces(GpssMarkedFile *file, GpssMarkedFile *source, const GpssPaper *paper,
                       GHashTable *answers, GpssRefreshReport *report)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GHashTable) own = group_by_key(file, keys);
    g_autoptr(GHashTable) fresh = group_by_key(source, NULL);
    g_autoptr(GHashTable) fates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) noted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) copies = g_hash_table_new(g_str_hash, g_str_equal);
    Merger self = {file, source, paper, answers, report, fresh, fates, noted, copies};
    for (guint i = file->pieces->len; i-- > 0;)
        if (gpss_piece_is_placeholder(file->pieces->pdata[i]))
            fill_placeholder(&self, file->pieces->pdata[i]);
    reverse(report->notes);
    for (guint i = 0; i < keys->len; i++)
        merge_marked(&self, keys->pdata[i], g_hash_table_lookup(own, keys->pdata[i]));

    GHashTableIter iter;
    gpointer value;
    g_hash_table_iter_init(&iter, fates);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        guint fate = GPOINTER_TO_UINT(value);
        report->n_placed += (fate & PLACED) != 0;
        report->n_changed += (fate & CHANGED) != 0;
        report->n_current += fate == SEEN;
    }
    return report->n_placed + report->n_changed > 0;
}
