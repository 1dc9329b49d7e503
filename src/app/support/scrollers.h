/* Each time a scrolled window is realised, GTK 4.8 connects handlers that it never disconnects. */
#pragma once

/* From now on disconnects them, for the scrolled windows inside GTK's own widgets too. */
void wb_mend_scrollers(void);
