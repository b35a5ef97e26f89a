// An overlay is a mount point, which can be emptied and not deleted. So that `rm -rf build && mkdir build` works all the
// same, these two commands take an empty overlay for a folder that is not there.
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { quoteForShell } from '@rondo/workflow'

const START = `#!/bin/sh
set -f; IFS=:; rest=
for folder in $PATH; do [ "$folder/\${0##*/}" -ef "$0" ] || rest=$rest\${rest:+:}$folder; done
PATH=$rest; unset IFS
`

const RM = `
{ errors=$(LC_ALL=C rm "$@" 2>&1 >&3); status=$?; } 3>&1
only_mounts_are_left() {
  printf '%s\\n' "$errors" | grep -qv 'esource busy$' && return 1
  for path; do
    case $path in /*) ;; *) path=./$path; esac
    [ ! -e "$path" ] || [ -z "$(find "$path" ! -type d 2>&1)" ] || return 1
  done
}
[ $status != 0 ] && only_mounts_are_left "$@" && exit 0
[ -z "$errors" ] || printf '%s\\n' "$errors" >&2
exit $status
`

const MKDIR = (overlays: string) => `
is_empty_overlay() {
  for overlay in ${overlays}; do [ "$1" -ef "$overlay" ] && [ -z "$(ls -A "$overlay")" ] && return; done
  return 1
}
for word; do is_empty_overlay "$word" && exec mkdir -p "$@"; done
exec mkdir "$@"
`

/** Fills `folder`, which is to come first in PATH. `overlays` are their paths as commands see them. */
export async function writeOverlayCommands(folder: string, overlays: readonly string[]): Promise<void> {
  await mkdir(folder)
  await writeFile(join(folder, 'rm'), START + RM, { mode: 0o755 })
  await writeFile(join(folder, 'mkdir'), START + MKDIR(overlays.map(quoteForShell).join(' ')), { mode: 0o755 })
}
