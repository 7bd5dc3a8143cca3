/* Writes XML to the output. A user's text goes only between tags, never into one. */
#ifndef CMD_FOLDED2SVG_XML_H
#define CMD_FOLDED2SVG_XML_H

#include "common/base/text.h"

/* Writes markup, of at most a few hundred bytes. */
void xml_markup(const char *format, ...) PRINTF_LIKE(1, 2);
/* Writes character data. What XML cannot hold becomes U+FFFD. */
void xml_text(struct text t);

#endif
