/* Data streams: lists of text lines with a position. A file is read whole on opening, and written
 * only on closing. The functions that can fail return the language's error code, or 0. */
#pragma once

#include "engine/state.h"

int32_t data_stream_open(GpssSim *sim, Entity *entity, const char *name);
/* The line, or UNSPECIFIED at the end and on an error. */
Cell data_stream_read(GpssSim *sim, Entity *entity);
int32_t data_stream_write(GpssSim *sim, Entity *entity, const char *text, bool replaces);
/* Returns the position that it had. */
int32_t data_stream_seek(GpssSim *sim, Entity *entity, double position);
/* Returns the first code stored since it was opened. */
int32_t data_stream_close(GpssSim *sim, Entity *entity);

/* Journals each file that was written to and never closed, once. */
void data_streams_warn_unsaved(GpssSim *sim);

/* Leaves it closed, having written nothing. */
void data_stream_clear(DataStream *stream);
/* Turns a bytewise copy into an independent one. */
void data_stream_detach(DataStream *stream);
void opened_files_clear(OpenedFiles *files);
