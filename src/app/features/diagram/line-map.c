#include "app/features/diagram/line-map.h"

#include <glib.h>

WbLineMap wb_line_map_between(const char *old_text, const char *new_text)
{
    g_auto(GStrv) old = g_strsplit(old_text, "\n", -1);
    g_auto(GStrv) new = g_strsplit(new_text, "\n", -1);
    WbLineMap map = {0, (int)g_strv_length(old), (int)g_strv_length(new)};
    while (old[map.same_head] && g_strcmp0(old[map.same_head], new[map.same_head]) == 0)
        map.same_head++;
    while (MIN(map.old_end, map.new_end) > map.same_head &&
           g_str_equal(old[map.old_end - 1], new[map.new_end - 1])) {
        map.old_end--;
        map.new_end--;
    }
    return map;
}

static int move_line(int line, int from_end, int to_end)
{
    if (line > from_end)
        return line + to_end - from_end;
    return line <= to_end ? line : 0;
}

int wb_line_map_to_new(WbLineMap map, int line)
{
    return move_line(line, map.old_end, map.new_end);
}

int wb_line_map_to_old(WbLineMap map, int line)
{
    return move_line(line, map.new_end, map.old_end);
}
