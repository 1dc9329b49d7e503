/* While a line is unfinished the diagram is of an earlier text, whose lines may have moved. */
#pragma once

typedef struct {
    int same_head;        /* lines at the start that the two texts share */
    int old_end, new_end; /* the last line of each before the tail that they share */
} WbLineMap;

WbLineMap wb_line_map_between(const char *old_text, const char *new_text);

/* A line inside the edited stretch keeps its number while the other text has it there; else 0. */
int wb_line_map_to_new(WbLineMap map, int line);
int wb_line_map_to_old(WbLineMap map, int line);
