#!/bin/sh
# Usage: embed.sh FILE...  Writes style sheets, or modules as one script, as the bytes of a C array.
# Indentation, imports and comments that have lines of their own are left out.
set -eu
export LC_ALL=C

text=$(sed -e 's/^[[:blank:]]*//' -e '/^\/\*.*\*\/$/d' -e '/^\/\*[^/]*$/,/\*\/$/d' -e '/^\/\//d' \
	-e '/^import /d' -e 's/^export //' -e '/^$/d' "$@")
case $text in
*']]>'*)
	echo "$0: ]]> would end the CDATA section that holds $*" >&2
	exit 1
	;;
esac
printf '%s\n' "$text" | od -An -v -tx1 | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
