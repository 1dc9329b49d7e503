#include "figure/text.h"

#include <math.h>

enum {
    MAX_CACHED_LAYOUTS = 4096
};

/* Pango objects belong to one thread. Shaping costs more than drawing, and each frame repeats most
 * of the last one's text, so layouts are kept. */
typedef struct {
    PangoContext *context;
    GHashTable *layouts;
} Typesetter;

static void typesetter_free(gpointer data)
{
    Typesetter *typesetter = data;
    g_hash_table_unref(typesetter->layouts);
    g_object_unref(typesetter->context);
    g_free(typesetter);
}

PangoContext *gpss_text_new_context(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

static Typesetter *get_typesetter(void)
{
    static GPrivate key = G_PRIVATE_INIT(typesetter_free);
    Typesetter *typesetter = g_private_get(&key);
    if (!typesetter) {
        typesetter = g_new(Typesetter, 1);
        typesetter->context = gpss_text_new_context();
        typesetter->layouts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
        g_private_set(&key, typesetter);
    }
    return typesetter;
}

static PangoLayout *new_layout(PangoContext *context, const GpssFont *font, const char *text)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    pango_font_description_set_family_static(
        description, font->monospace ? "Liberation Mono,Monospace" : "Liberation Sans,Arial,Sans");
    pango_font_description_set_absolute_size(description, font->size * PANGO_SCALE);
    if (font->bold)
        pango_font_description_set_weight(description, PANGO_WEIGHT_BOLD);
    if (font->italic)
        pango_font_description_set_style(description, PANGO_STYLE_ITALIC);

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_alignment(layout, font->alignment);
    if (font->max_width > 0) {
        pango_layout_set_width(layout, (int)ceil(fmin(font->max_width, 1e6) * PANGO_SCALE));
        pango_layout_set_height(layout, -MAX(font->max_lines, 1));
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    g_autofree char *valid = gpss_text_clean(text);
    pango_layout_set_text(layout, valid, -1);
    return layout;
}

static PangoLayout *get_layout(const GpssFont *font, const char *text, PangoRectangle *box)
{
    Typesetter *typesetter = get_typesetter();
    g_autofree char *key =
        g_strdup_printf("%a %a %d%d%d%d %d %s", font->size, font->max_width, font->bold,
                        font->italic, font->monospace, font->alignment, font->max_lines, text);
    PangoLayout *layout = g_hash_table_lookup(typesetter->layouts, key);
    if (!layout) {
        if (g_hash_table_size(typesetter->layouts) >= MAX_CACHED_LAYOUTS)
            g_hash_table_remove_all(typesetter->layouts);
        layout = new_layout(typesetter->context, font, text);
        g_hash_table_insert(typesetter->layouts, g_steal_pointer(&key), layout);
    }
    pango_layout_get_extents(layout, NULL, box);
    return layout;
}

void gpss_text_measure(const GpssFont *font, const char *text, double *width, double *height)
{
    PangoRectangle box;
    get_layout(font, text, &box);
    if (width)
        *width = pango_units_to_double(box.width);
    if (height)
        *height = pango_units_to_double(box.height);
}

void gpss_text_draw(cairo_t *cr, const GpssFont *font, const char *text, double x, double y,
                    double anchor_x, double anchor_y)
{
    PangoRectangle box;
    PangoLayout *layout = get_layout(font, text, &box);
    cairo_move_to(cr, x - (box.x + anchor_x * box.width) / PANGO_SCALE,
                  y - (box.y + anchor_y * box.height) / PANGO_SCALE);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

char *gpss_text_clean(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_noncharacter = (c & 0xfffe) == 0xfffe || (c >= 0xfdd0 && c <= 0xfdef);
        bool unfit = (g_unichar_iscntrl(c) && c != '\n') || is_noncharacter;
        g_string_append_unichar(out, unfit ? ' ' : c);
    }
    return g_string_free(out, FALSE);
}

char *gpss_text_bind_intervals(const char *text)
{
    GString *bound = g_string_new(text);
    g_string_replace(bound, " ± ", "\u00a0±\u00a0", 0);
    return g_string_free(bound, FALSE);
}
