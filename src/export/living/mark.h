/* The marks that Refresh finds its items by. docs/living-document.md has their form.
 *
 * An entry is written as pieces, such as a caption and a table. Each piece carries a mark within
 * itself, so it can be moved, copied, edited or deleted apart from the others. */
#pragma once

#include "export/paper.h"

/* The letters are stored in documents. */
typedef enum {
    GPSS_PIECE_NUMBER = 'n',
    GPSS_PIECE_HEADING = 'h',
    GPSS_PIECE_PARAGRAPH = 'p',
    GPSS_PIECE_LISTING = 'l',
    GPSS_PIECE_TABLE_CAPTION = 'c',
    GPSS_PIECE_TABLE = 't',
    GPSS_PIECE_PICTURE = 'i',
    GPSS_PIECE_FIGURE_CAPTION = 'f',
    GPSS_PIECE_FORMULA = 'e',
} GpssPieceKind;

typedef struct {
    char *key;
    char *kinds; /* of all the entry's pieces, in their order */
    guint index; /* of this one among them */
    guint size;  /* how many paragraphs it has; of a picture, its width in points */
    guint32 checksum;
    bool is_ukrainian, in_colour;
} GpssMark;

/* For a piece that is being written in the present language. */
GpssMark gpss_mark_new(const char *key, const char *kinds, guint index, GpssStyle style);
void gpss_mark_copy(GpssMark *to, const GpssMark *from);
void gpss_mark_clear(GpssMark *mark);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GpssMark, gpss_mark_clear)

static inline GpssPieceKind gpss_mark_get_kind(const GpssMark *mark)
{
    return (GpssPieceKind)mark->kinds[mark->index];
}

static inline bool gpss_piece_kind_is_caption(GpssPieceKind kind)
{
    return kind == GPSS_PIECE_TABLE_CAPTION || kind == GPSS_PIECE_FIGURE_CAPTION;
}

/* It has no quotation mark, angle bracket, square bracket, bar or backslash. */
char *gpss_mark_to_text(const GpssMark *mark);
/* Finds one anywhere in the text, which may be NULL. */
bool gpss_mark_parse(const char *text, GpssMark *mark);
/* A picture's description, which may be NULL, with that mark in place of any that it had. */
char *gpss_describe_with_mark(const char *description, const char *mark);

guint32 gpss_checksum_of_bytes(GBytes *bytes);
/* White space does not count, since editors rearrange it. */
guint32 gpss_checksum_of_text(const char *text);

/* Finds the first {{KEY}} from `*end` on, and sets its bounds. Returns the key, or NULL. */
char *gpss_find_placeholder(const char *text, gsize *start, gsize *end);
/* Undoes what a word processor does to typing: curled quotes, dashes, and unbreakable blanks. */
char *gpss_undo_autocorrection(const char *text);

/* Of the pieces of an item that are not told by their own look. */
GpssPieceKind gpss_item_get_text_kind(const GpssItem *item);
GpssPieceKind gpss_item_get_caption_kind(const GpssItem *item);
