#!/bin/sh
# Adds the app, where it lies now, to this user's application menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/data-profiling-workbench.desktop"
  printf 'Exec="%s/workbench" %%F\nIcon=%s/icon.png\n' "$here" "$here"
} > "$menu/data-profiling-workbench.desktop"
echo "Added $menu/data-profiling-workbench.desktop"
