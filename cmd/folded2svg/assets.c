#include "cmd/folded2svg/assets.h"

static const unsigned char picture_style[] = {
#include "cmd/folded2svg/picture.css.inc"
};
static const unsigned char viewer_style[] = {
#include "cmd/folded2svg/viewer.css.inc"
};
static const unsigned char viewer_script[] = {
#include "cmd/folded2svg/viewer.js.inc"
};

const struct text assets_picture_style = { (const char *)picture_style, sizeof(picture_style) };
const struct text assets_viewer_style = { (const char *)viewer_style, sizeof(viewer_style) };
const struct text assets_viewer_script = { (const char *)viewer_script, sizeof(viewer_script) };
