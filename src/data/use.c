#include "data/use.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"

static GpssDataColumn *read_kept(const GpssDataUse *use, GError **error)
{
    g_autoptr(GpssDataColumn) column = g_new(GpssDataColumn, 1);
    *column = (GpssDataColumn){
        .heading =
            g_strdup(use->column && !g_ascii_isdigit(*use->column) ? use->column : use->name),
        .values = g_array_new(FALSE, FALSE, sizeof(double)),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .kind = use->is_timestamps ? GPSS_DATA_TIMESTAMPS : GPSS_DATA_NUMBERS,
    };
    g_auto(GStrv) words = g_strsplit_set(use->values, " \n", -1);
    for (GStrv word = words; *word; word++) {
        char *end;
        double value = g_ascii_strtod(*word, &end);
        if (*end || !isfinite(value))
            return gpss_refuse_file(
                error,
                _("The project file has “%s” among the values of %s, which is not a "
                  "number."),
                *word, use->name);
        if (**word)
            g_array_append_val(column->values, value);
    }
    return g_steal_pointer(&column);
}

GpssDataColumn *gpss_data_use_read(const GpssDataUse *use, GpssFiles *files,
                                   GCancellable *cancellable, GError **error)
{
    if (use->values)
        return read_kept(use, error);
    if (!files || !use->file)
        return gpss_refuse_file(
            error, _("The data of %s are not beside the model. Open their file again."), use->name);
    g_autofree char *path = gpss_files_resolve(files, use->file, NULL, error);
    g_autoptr(GpssDataFile) file =
        path ? gpss_data_file_load(path, NULL, cancellable, error) : NULL;
    int index = file ? gpss_data_file_find(file, use->sheet, use->column, error) : -1;
    return index < 0 ? NULL : gpss_data_use_read_from(use, file, index, error);
}

GpssDataColumn *gpss_data_use_read_from(const GpssDataUse *use, const GpssDataFile *file, int index,
                                        GError **error)
{
    static const int seconds[] = {60, 1, 3600};
    GpssDataReading reading = {use->dates, use->times, seconds[use->unit]};
    return gpss_data_file_read(file, index, &reading, error);
}

char *gpss_data_column_to_kept_text(const GpssDataColumn *column)
{
    if (column->values->len > GPSS_MOST_KEPT_VALUES)
        return NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < column->values->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               gpss_number_exact(g_array_index(column->values, double, i)).text);
    return g_string_free(text, FALSE);
}

void gpss_data_use_point_at(GpssDataUse *use, const GpssDataFile *file, int index)
{
    const GpssDataHeading *heading = gpss_data_file_get_heading(file, index);
    g_free(use->sheet);
    g_free(use->column);
    use->sheet = *heading->sheet ? g_strdup(heading->sheet) : NULL;
    use->column =
        *heading->title && gpss_data_file_find(file, use->sheet, heading->title, NULL) == index
            ? g_strdup(heading->title)
            : g_strdup_printf("%d", heading->number);
}
