#pragma once

/* Makes comments of whole lines or, if all are comments already, statements of them again. */
char *gpss_toggle_comment(const char *lines);
