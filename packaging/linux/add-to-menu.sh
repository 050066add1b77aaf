#!/bin/sh
# Adds this unpacked copy of ReproDesk to the current user's application menu.
set -eu
here=$(dirname "$(readlink -f "$0")")
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/reprodesk.desktop"
    printf 'Exec="%s/reprodesk" open %%f\nIcon=%s/app.svg\n' "$here" "$here"
} > "$menu/reprodesk.desktop"
