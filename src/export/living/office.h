/* What marked DOCX and ODT files share. A GpssDialect holds all that differs between them. */
#pragma once

#include "export/living/marked-file.h"
#include "export/living/xml.h"

/* ---- The text of a paragraph, however it is split into runs: paragraph.c ---- */

/* A stretch of the text, and the node that it comes from. */
typedef struct {
    xmlNode *node;
    gsize from, to;
} GpssStretch;

/* A field, a mark or a bookmark. */
typedef struct {
    xmlNode *node; /* holds the code, or its start */
    GString *code; /* as Word would have it, such as "SEQ Table \c"; or "BOOKMARK name" */
    gsize from, to;
    bool is_closed;   /* it ends in this paragraph */
    bool is_complete; /* all its code has been read */
    bool is_atomic;   /* it can hold nothing but plain text */
} GpssField;

typedef struct {
    xmlNode *node;
    GString *text; /* without what is deleted, and without notes, comments and text boxes */
    GArray *spans;
    GPtrArray *fields;
    GPtrArray *open_fields; /* while it is being read */
} GpssParagraph;

typedef struct GpssDialect GpssDialect;

GpssParagraph *gpss_paragraph_read(const GpssDialect *dialect, xmlNode *node);
void gpss_paragraph_free(GpssParagraph *paragraph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssParagraph, gpss_paragraph_free)

/* For a dialect's read_node(). */
void gpss_paragraph_add_span(GpssParagraph *paragraph, xmlNode *node, const char *text);
GpssField *gpss_paragraph_add_field(GpssParagraph *paragraph, xmlNode *node, const char *code);
void gpss_paragraph_close_field(const GpssParagraph *paragraph, GpssField *field);

/* The first whose code begins with that word. */
GpssField *gpss_paragraph_find_field(const GpssParagraph *paragraph, const char *word);
char *gpss_paragraph_dup_field_text(const GpssParagraph *paragraph, const GpssField *field);
/* The words of its code, the first in capitals. */
GStrv gpss_field_split(const GpssField *field);

/* After either of these, the paragraph must be read again. */

/* The new text takes the formatting of the first character that it replaces. With a `mark`, it
 * becomes a live number. An empty range must be at the paragraph's end. */
void gpss_paragraph_splice(const GpssDialect *dialect, const GpssParagraph *paragraph, gsize from,
                           gsize to, const char *text, const char *mark);
/* Changes its text from `from` on, touching as little as it can. Tells whether it differed. */
bool gpss_paragraph_revise(const GpssDialect *dialect, const GpssParagraph *paragraph, gsize from,
                           const char *text);

/* ---- The file: office.c ---- */

typedef struct {
    char *name;
    xmlDoc *doc;
    xmlNode *root;
    GBytes *original; /* as libxml2 would write it unchanged */
} GpssPart;

typedef struct {
    GpssPiece piece;
    GpssPart *part;
    xmlNode *paragraph; /* the mark's */
    xmlNode *holder;    /* of the mark: a field's node, or a drawing */
    GPtrArray *blocks;  /* its paragraphs, or its table */
    gsize from, to;     /* of a placeholder, in the paragraph's text */
} GpssOfficePiece;

typedef struct {
    GpssMarkedFile file;
    const GpssDialect *dialect;
    GpssPackage *package;
    GHashTable *parts;     /* those that have been parsed, by name */
    GPtrArray *stories;    /* the parts with text; first the main one */
    GHashTable *bookmarks; /* their texts when the file was read, by name */
    GHashTable *captions;  /* the set of paragraphs that have been inserted as captions */
    GHashTable *styles;    /* the names here of styles that have been brought in */
    GHashTable *checksums; /* of pictures and formulas, by the name of their file */
    guint serial;          /* the last number given to anything new */
    bool needs_numbering;
} GpssOffice;

struct GpssDialect {
    /* Lists of names, as xml.h takes them. */
    const char *paragraphs, *tables, *rows, *drawings, *formulas, *bookmarks;
    const char *unseen;   /* deleted text, comments */
    const char *uncopied; /* what a new row or line does not take from the one before */
    const char *property, *property_name;

    /* Lists the stories. */
    bool (*load)(GpssOffice *office, GError **error);
    /* The part with the document's own properties, or NULL. */
    GpssPart *(*get_properties)(GpssOffice *office);
    /* Drops the files that only removed nodes used, and gives ids and declarations to what is new.
     */
    void (*finish)(GpssOffice *office);

    /* Reads a child of the paragraph, and all that is in it. */
    void (*read_node)(GpssParagraph *paragraph, xmlNode *node);
    /* Puts three texts in place of a span's node. With a `mark`, the second is a live number. */
    void (*replace_span)(xmlNode *node, const char *head, const char *text, const char *tail,
                         const char *mark);
    void (*append_text)(xmlNode *paragraph, const char *text);
    /* Marks what follows `after`, a child of the paragraph; or all of it. Returns the holder. */
    xmlNode *(*add_mark)(xmlNode *paragraph, xmlNode *after);
    /* Of a field or a drawing. */
    void (*set_mark)(xmlNode *holder, const char *mark);
    const char *(*get_description)(xmlNode *drawing);
    /* Makes a caption's number start again from 1, or follow the one before. */
    void (*set_restart)(const GpssField *sequence, bool restarts);

    /* The name in the package of a drawing's picture or formula; or NULL. */
    char *(*dup_content_name)(GpssOffice *office, GpssPart *part, xmlNode *drawing);
    /* In points. */
    void (*get_size)(xmlNode *drawing, double *width, double *height);
    void (*set_size)(xmlNode *drawing, double width, double height);
    double (*get_text_width)(GpssOffice *office, xmlNode *paragraph);
    void (*take_picture)(GpssOffice *office, const GpssOfficePiece *piece, GpssOffice *source,
                         xmlNode *drawing);
    void (*take_widths)(GpssOffice *office, const GpssOfficePiece *piece, GpssOffice *source,
                        xmlNode *table);
    /* Brings in the styles and files that a copy from the source's main part refers to. */
    void (*adopt)(GpssOffice *office, GpssPart *part, xmlNode *copy, GpssOffice *source);

    /* Whether it is the user's, though no part of the text: a comment, a note, a picture. */
    bool (*is_precious)(const xmlNode *node);
    bool (*breaks_page)(GpssOffice *office, GpssPart *part, xmlNode *paragraph);
    bool (*begins_chapter)(GpssOffice *office, xmlNode *paragraph);
    /* The paragraph, or what holds it if a table may not stand next to it. */
    xmlNode *(*get_block)(xmlNode *paragraph);
};

GpssMarkedFile *gpss_office_new(const GpssDialect *dialect, GpssPackage *package, GError **error);
bool gpss_office_mark(const GpssDialect *dialect, GpssPackage *package, const GpssPaper *paper,
                      GError **error);

/* Parses it at the first call. NULL if it is missing or damaged. */
GpssPart *gpss_office_get_part(GpssOffice *office, const char *name, GError **error);
/* The same, but a missing one is made from `xml`. */
GpssPart *gpss_office_obtain_part(GpssOffice *office, const char *name, const char *xml);
/* For load(): it fails unless the root is one of `roots`. */
GpssPart *gpss_office_require_part(GpssOffice *office, const char *name, const char *roots,
                                   GError **error);
static inline GpssPart *gpss_office_get_main_part(const GpssOffice *office)
{
    return office->stories->pdata[0];
}
/* All the paragraphs that are seen, those in tables, notes and text boxes too. */
GPtrArray *gpss_office_list_paragraphs(const GpssOffice *office, const GpssPart *part);
/* A name with a number between these, with which no name in the package begins. */
char *gpss_office_name_file(GpssOffice *office, const char *before, const char *after);

/* ---- Pieces: office-pieces.c finds them, office-changes.c changes them ---- */

GpssOfficePiece *gpss_office_add_piece(GpssOffice *office, GpssPart *part, xmlNode *paragraph,
                                       xmlNode *holder);
bool gpss_office_find_pieces(GpssOffice *office, GpssPart *part, GError **error);
void gpss_office_mark_items(GpssOffice *office, const GpssPaper *paper);
/* The rows of a table; else the piece's paragraphs. */
GPtrArray *gpss_office_list_lines(const GpssOffice *office, const GpssOfficePiece *piece);
/* The text of one of those, with GPSS_CELL_END after each of its paragraphs. */
char *gpss_office_dup_line_text(const GpssOffice *office, const GpssOfficePiece *piece,
                                xmlNode *line);
#define GPSS_CELL_END "\001"
/* Where the piece's text begins in that paragraph. */
gsize gpss_office_find_start(const GpssOfficePiece *piece, const GpssParagraph *paragraph);
/* The drawing, or the formula after the mark; NULL if it is gone. */
xmlNode *gpss_office_find_object(const GpssOffice *office, const GpssOfficePiece *piece);

GpssPieceOutcome gpss_office_update(GpssMarkedFile *file, GpssPiece *piece, GpssMarkedFile *source,
                                    const GpssPiece *fresh);
GpssPiece *gpss_office_insert(GpssMarkedFile *file, GpssPiece *after, GpssMarkedFile *source,
                              const GpssPiece *fresh);
GpssPieceOutcome gpss_office_remove(GpssMarkedFile *file, GpssPiece *piece);
void gpss_office_set_number(GpssMarkedFile *file, GpssPiece *piece, const char *text,
                            const GpssMark *mark);
void gpss_office_store_mark(GpssMarkedFile *file, GpssPiece *piece);

/* ---- numbering.c ---- */

/* If captions have come, gone or been moved to another chapter: gives them their chapter, and every
 * caption the number that its field works out. */
void gpss_office_number_captions(GpssOffice *office);
/* The text of each bookmark, by its name. */
GHashTable *gpss_office_read_bookmarks(const GpssOffice *office);
/* Brings up to date the cross-references to bookmarks whose text has changed. */
void gpss_office_update_references(GpssOffice *office);
