#include "figure/style.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>

/* The series are Okabe and Ito's colours, lightened for the dark style. */
static const GpssPalette palettes[] = {
    [GPSS_STYLE_LIGHT] =
        {
            .background = 0xffffff,
            .ink = 0x241f31,
            .muted = 0x5e5c64,
            .grid = 0xe4e3e1,
            .surface = 0xf6f5f4,
            .accent = 0x1c71d8,
            .good = 0x1b8553,
            .warning = 0x9c6e03,
            .error = 0xc01c28,
            .series = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x3d3846,
                       0xb5a800},
        },
    [GPSS_STYLE_DARK] =
        {
            .background = 0x1e1e1e,
            .ink = 0xf2f1f0,
            .muted = 0xb0afac,
            .grid = 0x383838,
            .surface = 0x303030,
            .accent = 0x78aeed,
            .good = 0x8ff0a4,
            .warning = 0xf8e45c,
            .error = 0xff7b63,
            .series = {0x56b4e9, 0xf5873a, 0x2fc79b, 0xe29cc3, 0xf0c24b, 0x3d84d6, 0xdeddda,
                       0xf0e442},
        },
    [GPSS_STYLE_MONO] =
        {
            .background = 0xffffff,
            .grid = 0xd9d9d9,
            .surface = 0xffffff,
        },
};

bool gpss_style_parse(const char *name, GpssStyle *style, GError **error)
{
    static const char *const names[] = {"light", "dark", "bw"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            *style = (GpssStyle)i;
            return true;
        }
    }
    return gpss_refuse(error, _("There is no style “%s”. Choose light, dark or bw."), name);
}

const GpssPalette *gpss_palette_get(GpssStyle style)
{
    return &palettes[style];
}

static double channel(GpssColour colour, int shift)
{
    return (colour >> shift & 0xff) / 255.0;
}

GpssColour gpss_colour_mix(GpssColour from, GpssColour to, double share)
{
    share = share > 0 ? MIN(share, 1) : 0;
    GpssColour mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        double level = channel(from, shift) * (1 - share) + channel(to, shift) * share;
        mixed |= (GpssColour)lround(level * 255) << shift;
    }
    return mixed;
}

GpssColour gpss_colour_scale(GpssStyle style, double share)
{
    static const GpssColour viridis[] = {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
    if (style == GPSS_STYLE_MONO)
        return gpss_colour_mix(0xf7f7f7, 0x303030, share);
    double place = (share > 0 ? MIN(share, 1) : 0) * 4;
    int stop = MIN((int)place, 3);
    return gpss_colour_mix(viridis[stop], viridis[stop + 1], place - stop);
}

GpssColour gpss_colour_contrast(GpssColour background)
{
    double luma = 0.299 * channel(background, 16) + 0.587 * channel(background, 8) +
                  0.114 * channel(background, 0);
    return luma > 0.5 ? 0x000000 : 0xffffff;
}

void gpss_set_colour(cairo_t *cr, GpssColour colour)
{
    gpss_set_colour_alpha(cr, colour, 1);
}

void gpss_set_colour_alpha(cairo_t *cr, GpssColour colour, double alpha)
{
    cairo_set_source_rgba(cr, channel(colour, 16), channel(colour, 8), channel(colour, 0), alpha);
}

void gpss_rounded_rectangle(cairo_t *cr, double x, double y, double width, double height,
                            double radius)
{
    radius = fmin(radius, fmin(width, height) / 2);
    cairo_new_sub_path(cr);
    cairo_arc(cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
    cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
    cairo_arc(cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
    cairo_arc(cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}
