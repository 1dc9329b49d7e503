#include "export/formats.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/markdown.h"
#include "source/output.h"

static bool save_zip(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                     GError **error)
{
    g_autoptr(GpssPackage) package = gpss_paper_pack(paper, path, cancellable, error);
    g_autoptr(GBytes) bytes = package ? gpss_package_pack(package, error) : NULL;
    return bytes &&
           gpss_write_output(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static const struct {
    const char *suffix;
    GpssPaperWriter *save;
    GpssPaperPacker *pack;
} formats[GPSS_N_PAPER_FORMATS] = {
    [GPSS_FORMAT_DOCX] = {"docx", save_zip, gpss_paper_pack_docx},
    [GPSS_FORMAT_ODT] = {"odt", save_zip, gpss_paper_pack_odt},
    [GPSS_FORMAT_PDF] = {"pdf", gpss_paper_save_pdf},
    [GPSS_FORMAT_MARKDOWN] = {"md", gpss_paper_save_markdown, gpss_paper_pack_markdown},
    [GPSS_FORMAT_XLSX] = {"xlsx", gpss_paper_save_xlsx},
};

const char *gpss_paper_format_get_suffix(GpssPaperFormat format)
{
    return formats[format].suffix;
}

bool gpss_paper_format_for_path(const char *path, GpssPaperFormat *format, GError **error)
{
    const char *dot = strrchr(path, '.');
    for (*format = 0; dot && *format < GPSS_N_PAPER_FORMATS; ++*format)
        if (g_ascii_strcasecmp(dot + 1, formats[*format].suffix) == 0)
            return true;
    g_autofree char *name = g_filename_display_name(path);
    return gpss_refuse(
        error,
        _("The name “%s” does not tell the kind of document. End it in .docx, .odt, .pdf, "
          ".md or .xlsx."),
        name);
}

bool gpss_paper_save(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                     GError **error)
{
    GpssPaperFormat format;
    return gpss_paper_format_for_path(path, &format, error) &&
           formats[format].save(paper, path, cancellable, error);
}

bool gpss_paper_format_has_marks(GpssPaperFormat format)
{
    return formats[format].pack != NULL;
}

GpssPackage *gpss_paper_pack(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                             GError **error)
{
    GpssPaperFormat format;
    return gpss_paper_format_for_path(path, &format, error)
               ? formats[format].pack(paper, path, cancellable, error)
               : NULL;
}
