/* A document as Refresh sees it, whatever its format: the marked pieces and the placeholders. */
#pragma once

#include "export/living/mark.h"
#include "export/package.h"

enum {
    GPSS_MAX_PIECES = 20000
};

/* Each format extends it. */
typedef struct {
    GpssMark mark; /* a placeholder has only a key */
    bool is_edited;
} GpssPiece;

static inline bool gpss_piece_is_placeholder(const GpssPiece *piece)
{
    return !piece->mark.kinds;
}

typedef enum {
    GPSS_PIECE_SAME,
    GPSS_PIECE_CHANGED,
    GPSS_PIECE_HELD, /* left alone, since a comment, a note or the like would be lost */
} GpssPieceOutcome;

typedef struct GpssMarkedFile GpssMarkedFile;

/* `fresh` is a piece of `source`, a file of the same format that we have just made. Placeholders
 * must be dealt with from the last to the first, and before the other pieces. */
typedef struct {
    /* Of the same kind. It takes the other's mark too. */
    GpssPieceOutcome (*update)(GpssMarkedFile *file, GpssPiece *piece, GpssMarkedFile *source,
                               const GpssPiece *fresh);
    /* After a piece, or after the paragraph of a placeholder. Returns the copy. */
    GpssPiece *(*insert)(GpssMarkedFile *file, GpssPiece *after, GpssMarkedFile *source,
                         const GpssPiece *fresh);
    /* A piece or a placeholder. */
    GpssPieceOutcome (*remove)(GpssMarkedFile *file, GpssPiece *piece);
    /* In place of a number or a placeholder. */
    void (*set_number)(GpssMarkedFile *file, GpssPiece *piece, const char *text,
                       const GpssMark *mark);
    /* Stores a change of the piece's mark. */
    void (*store_mark)(GpssMarkedFile *file, GpssPiece *piece);
    /* Gives the file's new contents. Pictures that it links to are written now. */
    GBytes *(*finish)(GpssMarkedFile *file, GpssMarkedFile *source, GError **error);
    void (*free)(GpssMarkedFile *file);
} GpssMarkedFileClass;

struct GpssMarkedFile {
    const GpssMarkedFileClass *class;
    GPtrArray *pieces; /* in the file's order, then those inserted */
};

static inline void gpss_marked_file_free(GpssMarkedFile *file)
{
    file->class->free(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssMarkedFile, gpss_marked_file_free)

/* These take the package. An error's message gives only the cause. */
GpssMarkedFile *gpss_marked_docx_new(GpssPackage *package, GError **error);
GpssMarkedFile *gpss_marked_odt_new(GpssPackage *package, GError **error);
/* The package has the text, and any pictures that are not on the disk beside
 * `path`. */
GpssMarkedFile *gpss_marked_markdown_new(GpssPackage *package, const char *path, GError **error);

/* A writer calls this before each item, and with `paper->items->len` after the last. */
void gpss_append_item_bound(GString *out, guint index);
#define GPSS_ITEM_BOUND "gpss-item"

/* These replace those bounds, in what a writer has made, by marks in the items that have a key. */
bool gpss_mark_docx(GpssPackage *package, const GpssPaper *paper, GError **error);
bool gpss_mark_odt(GpssPackage *package, const GpssPaper *paper, GError **error);
/* Here the bounds are offsets in the text, as gsize. The package has the pictures, and gets the
 * marked text. */
void gpss_mark_markdown(GpssPackage *package, const GpssPaper *paper, const char *text,
                        const GArray *bounds);
