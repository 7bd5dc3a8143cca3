/* The style sheets and the script, which the build embeds. */
#ifndef CMD_FOLDED2SVG_ASSETS_H
#define CMD_FOLDED2SVG_ASSETS_H

#include "common/base/text.h"

/* Each is fit for a CDATA section. */
extern const struct text assets_picture_style, assets_viewer_style, assets_viewer_script;

#endif
