/* Caption numbers and cross-references. A file stores what each field last showed, and Word shows
 * that until it is told to update them. So we work them out as it would. */
#include "export/living/office.h"

#include "base/lists.h"

typedef struct {
    xmlNode *paragraph;
    guint chapter;
    char *counter;
    char *prefix; /* such as "4." in "Table 4.1"; or "" */
    bool is_marked;
    bool restarts;
    bool is_new; /* to its chapter: inserted now, or moved from another */
} Caption;

static void clear_caption(gpointer data)
{
    g_free(((Caption *)data)->counter);
    g_free(((Caption *)data)->prefix);
}

/* The first group of a match with a point after it; or "". */
static char *match_prefix(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *label =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return label ? g_strconcat(label, ".", NULL) : g_strdup("");
}

static bool has_mark(const GpssParagraph *paragraph)
{
    for (guint i = 0; i < paragraph->fields->len; i++)
        if (strstr(((GpssField *)paragraph->fields->pdata[i])->code->str, "GPSS "))
            return true;
    return false;
}

static bool has_restart(const GpssField *field)
{
    return strstr(field->code->str, "\\r") || strstr(field->code->str, "\\s");
}

/* `prefixes` gets the one that each chapter's heading suggests. */
static GArray *list_captions(GpssOffice *office, GPtrArray *prefixes)
{
    GArray *captions = gpss_array_new(sizeof(Caption), clear_caption);
    g_ptr_array_add(prefixes, g_strdup(""));
    g_autoptr(GPtrArray) nodes =
        gpss_office_list_paragraphs(office, gpss_office_get_main_part(office));
    for (guint i = 0; i < nodes->len; i++) {
        xmlNode *node = nodes->pdata[i];
        g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, node);
        if (office->dialect->begins_chapter(office, node))
            g_ptr_array_add(
                prefixes, match_prefix("^(?|(?:\\p{L}+\\s)?(\\d+)|\\p{L}+\\s(\\p{Lu})(?:[.\\n]|$))",
                                       paragraph->text->str));
        const GpssField *field = gpss_paragraph_find_field(paragraph, "SEQ");
        /* A text box is stored twice, the second time for old programs. */
        if (!field || gpss_xml_find_ancestor(node, "mc:Fallback"))
            continue;
        g_auto(GStrv) words = gpss_field_split(field);
        g_autofree char *label = g_strndup(paragraph->text->str, field->from);
        Caption caption = {node,
                           prefixes->len - 1,
                           g_strdup(words[1]),
                           match_prefix("(\\d+|\\b\\p{Lu})\\.$", label),
                           has_mark(paragraph),
                           has_restart(field),
                           g_hash_table_contains(office->captions, node)};
        g_array_append_val(captions, caption);
    }
    return captions;
}

/* A caption of ours that bears the number of another chapter has been moved from there. */
static bool find_moved(GArray *captions, GPtrArray *prefixes)
{
    bool has_any = false;
    for (guint i = 0; i < captions->len; i++) {
        Caption *caption = &g_array_index(captions, Caption, i);
        const char *here = prefixes->pdata[caption->chapter];
        if (caption->is_marked && *here && *caption->prefix &&
            !g_str_equal(here, caption->prefix) &&
            g_ptr_array_find_with_equal_func(prefixes, caption->prefix, g_str_equal, NULL))
            has_any = caption->is_new = true;
    }
    return has_any;
}

/* As after Writer has saved a DOCX: the numbers look right until it is next opened. */
static bool has_lost_restarts(const GArray *captions)
{
    bool needs_any = false;
    for (guint i = 0; i < captions->len; i++) {
        const Caption *caption = &g_array_index(captions, Caption, i);
        if (caption->restarts)
            return false;
        needs_any |= caption->is_marked && *caption->prefix;
    }
    return needs_any;
}

/* New captions are numbered within chapters if the old ones are. */
static void choose_prefixes(const GArray *captions, GPtrArray *prefixes)
{
    bool has_any = false;
    for (guint i = 0; i < captions->len; i++) {
        const Caption *caption = &g_array_index(captions, Caption, i);
        has_any |= *caption->prefix != '\0';
        if (caption->is_new)
            continue;
        g_free(prefixes->pdata[caption->chapter]);
        prefixes->pdata[caption->chapter] = g_strdup(caption->prefix);
    }
    for (guint i = 0; !has_any && i < prefixes->len; i++)
        *(char *)prefixes->pdata[i] = '\0';
}

typedef struct {
    guint64 number;
    const Caption *last;
    bool last_began_chapter; /* a new caption has taken over the restart of its chapter */
    bool has_plain;          /* there has been a caption without a prefix */
} Counter;

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static void count(Counter *counter, const Caption *caption, GStrv words)
{
    bool repeats = false;
    for (GStrv word = words; *word; word++) {
        if (g_str_equal(*word, "\\r") && word[1]) {
            counter->number = g_ascii_strtoull(word[1], NULL, 10);
            return;
        }
        repeats |= g_str_equal(*word, "\\c");
        if (g_str_equal(*word, "\\s") && counter->last &&
            counter->last->chapter != caption->chapter)
            counter->number = 0;
    }
    counter->number += !repeats;
}

/* Of the first caption with its prefix. Writer drops every restart when it saves a DOCX, and one
 * also goes with a caption that is deleted or moved. */
static bool lacks_restart(const Counter *counter, const Caption *caption,
                          const GpssParagraph *paragraph, const GpssField *field)
{
    g_autofree char *shown = gpss_paragraph_dup_field_text(paragraph, field);
    if (!counter->last || !is_number(shown) || has_restart(field))
        return false;
    return g_str_equal(shown, "1") ||
           (*caption->prefix && caption->chapter != counter->last->chapter);
}

static void adjust_restart(const GpssDialect *dialect, Counter *counter, const Caption *caption,
                           const char *prefix)
{
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(dialect, caption->paragraph);
    const GpssField *field = gpss_paragraph_find_field(paragraph, "SEQ");
    bool is_first = !counter->last || strcmp(prefix, counter->last->prefix) != 0;
    if (strstr(field->code->str, "\\c"))
        return;
    bool restarts = is_first && (*prefix || (counter->last && !counter->has_plain));
    if (caption->is_new)
        dialect->set_restart(field, restarts);
    else if (is_first && lacks_restart(counter, caption, paragraph, field))
        dialect->set_restart(field, true);
    else if (counter->last_began_chapter && !is_first && strstr(field->code->str, "\\r 1"))
        dialect->set_restart(field, false);
    counter->last_began_chapter =
        caption->is_new && (is_first ? restarts : counter->last_began_chapter);
    counter->has_plain |= !*prefix;
}

static void number_caption(const GpssDialect *dialect, Counter *counter, Caption *caption,
                           const char *prefix)
{
    gsize old_length = strlen(caption->prefix);
    if (caption->is_new) {
        g_free(caption->prefix);
        caption->prefix = g_strdup(prefix);
    }
    adjust_restart(dialect, counter, caption, caption->prefix);
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(dialect, caption->paragraph);
    const GpssField *field = gpss_paragraph_find_field(paragraph, "SEQ");
    g_auto(GStrv) words = gpss_field_split(field);
    count(counter, caption, words);
    counter->last = caption;

    g_autofree char *shown = gpss_paragraph_dup_field_text(paragraph, field);
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, counter->number);
    if (is_number(shown) && !g_str_equal(shown, number))
        gpss_paragraph_splice(dialect, paragraph, field->from, field->to, number, NULL);
    if (caption->is_new && old_length > 0) {
        gpss_paragraph_splice(dialect, paragraph, field->from - old_length, field->from, prefix,
                              NULL);
    } else if (caption->is_new && *prefix && field->from > 0) {
        g_autofree char *text = g_strconcat(" ", prefix, NULL);
        gpss_paragraph_splice(dialect, paragraph, field->from - 1, field->from, text, NULL);
    }
}

void gpss_office_number_captions(GpssOffice *office)
{
    g_autoptr(GPtrArray) prefixes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) captions = list_captions(office, prefixes);
    if (!find_moved(captions, prefixes) && !office->needs_numbering && !has_lost_restarts(captions))
        return;
    choose_prefixes(captions, prefixes);
    g_autoptr(GHashTable) counters = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < captions->len; i++) {
        Caption *caption = &g_array_index(captions, Caption, i);
        if (!g_hash_table_contains(counters, caption->counter))
            g_hash_table_insert(counters, caption->counter, g_new0(Counter, 1));
        number_caption(office->dialect, g_hash_table_lookup(counters, caption->counter), caption,
                       prefixes->pdata[caption->chapter]);
    }
}

/* The name in a field with that first word, if the field lies within its paragraph. */
static char *dup_named(const GpssField *field, const char *word)
{
    g_auto(GStrv) words = gpss_field_split(field);
    return field->is_closed && field->from < field->to && g_strcmp0(words[0], word) == 0
               ? g_strdup(words[1])
               : NULL;
}

static GPtrArray *list_all_paragraphs(const GpssOffice *office)
{
    GPtrArray *nodes = g_ptr_array_new();
    for (guint i = 0; i < office->stories->len; i++)
        g_ptr_array_extend_and_steal(
            nodes, gpss_office_list_paragraphs(office, office->stories->pdata[i]));
    return nodes;
}

GHashTable *gpss_office_read_bookmarks(const GpssOffice *office)
{
    enum {
        LONGEST_REFERENCE = 2000
    };
    GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) nodes = list_all_paragraphs(office);
    for (guint i = 0; i < nodes->len; i++) {
        g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, nodes->pdata[i]);
        for (guint j = 0; j < paragraph->fields->len; j++) {
            const GpssField *field = paragraph->fields->pdata[j];
            char *name =
                field->to - field->from < LONGEST_REFERENCE ? dup_named(field, "BOOKMARK") : NULL;
            if (name)
                g_hash_table_insert(texts, name, gpss_paragraph_dup_field_text(paragraph, field));
        }
    }
    return texts;
}

/* Returns false when no field from `*next` on needs a change. */
static bool update_reference(GpssOffice *office, GHashTable *now, xmlNode *node, guint *next)
{
    g_autoptr(GpssParagraph) paragraph = gpss_paragraph_read(office->dialect, node);
    while (*next < paragraph->fields->len) {
        const GpssField *field = paragraph->fields->pdata[(*next)++];
        g_autofree char *name = dup_named(field, "REF");
        const char *text = name ? g_hash_table_lookup(now, name) : NULL;
        g_autofree char *shown = text ? gpss_paragraph_dup_field_text(paragraph, field) : NULL;
        if (text && !g_str_equal(shown, text) &&
            g_strcmp0(shown, g_hash_table_lookup(office->bookmarks, name)) == 0) {
            gpss_paragraph_splice(office->dialect, paragraph, field->from, field->to, text, NULL);
            return true;
        }
    }
    return false;
}

void gpss_office_update_references(GpssOffice *office)
{
    g_autoptr(GHashTable) now = gpss_office_read_bookmarks(office);
    g_autoptr(GPtrArray) nodes = list_all_paragraphs(office);
    for (guint i = 0; g_hash_table_size(now) > 0 && i < nodes->len; i++)
        for (guint next = 0; update_reference(office, now, nodes->pdata[i], &next);)
            continue;
}
