// pnpm records the path of its store in `node_modules/.modules.yaml`, and refuses to add a package with another. The
// user's pnpm and the box's each have a store, and both must be able to work on one `node_modules`.
import { dirname, join, resolve } from 'node:path'
import { quoteForShell } from '@rondo/workflow'
import { isInside } from '@rondo/workflow/portable'
import { statOf, textOf } from './disk.ts'
import { PAIRS } from './formats.ts'
import { userPath } from './survey.ts'
import type { Additions, SurveyInput } from './survey.ts'
import { wrapper } from './wrapper.ts'

export function forPnpm(input: SurveyInput): Additions {
  const { home, userHome, root } = input
  const theirs = usersStore(input)
  // Where the private home is mounted over the user's, the box's store can have the very path of theirs.
  // One in the project is shared.
  const samePath =
    (home === userHome && isInside(theirs, home)) || (isInside(theirs, root) && !isInside(userHome, root))
  const ours = samePath ? theirs : join(home, '.local/share/pnpm/store')
  return {
    // Without hard links, a change in one `node_modules` stays out of the store and of the others.
    settings: { '.config/pnpm/rc': { 'store-dir': ours, 'package-import-method': 'clone-or-copy' } },
    env: { pnpm_config_store_dir: ours, pnpm_config_package_import_method: 'clone-or-copy' },
    ...wrapper(input, 'pnpm', samePath ? undefined : swapStores(ours, theirs)),
  }
}

/** The store that the user's pnpm takes for this project, without its version. The answer opens no path. */
function usersStore(input: SurveyInput): string {
  const { env, root, userHome } = input
  const record = textOf(join(root, 'node_modules/.modules.yaml')) ?? ''
  const recorded = /^\s*"?storeDir"?: *["']?(\/.*)\/v\d+["']?,?$/m.exec(record)?.[1]
  if (recorded && (input.home === userHome || !isInside(recorded, input.home))) return resolve(recorded)

  const files = ['.npmrc', '.config/pnpm/rc', 'Library/Preferences/pnpm/rc']
  const set = [
    env.npm_config_store_dir,
    ...files.map(path => PAIRS.parse(textOf(userPath(input, path)) ?? '')['store-dir']),
  ]
  const chosen = set.find(value => typeof value === 'string')
  if (chosen) return resolve(root, chosen.replace(/^~(?=\/)/, userHome))

  const device = statOf(root)?.dev
  let top = root
  while (top !== '/' && statOf(dirname(top))?.dev === device) top = dirname(top)
  if (device !== statOf(userHome)?.dev && top !== root) return join(top, '.pnpm-store')
  const isMac = process.platform === 'darwin' && !env.PNPM_HOME && !env.XDG_DATA_HOME
  return userPath(input, isMac ? 'Library/pnpm/store' : '.local/share/pnpm/store')
}

/** Shows pnpm the box's store in the record while it installs, and leaves the user's there. */
function swapStores(ours: string, theirs: string): string {
  return `ours=${quoteForShell(ours)} theirs=${quoteForShell(theirs)} start=$PWD installs= previous=
for word; do
  case $previous in -C | --dir) start=$(cd "$word" 2>/dev/null && pwd) ;; esac
  case $word in
    --dir=*) start=$(cd "\${word#*=}" 2>/dev/null && pwd) ;;
    add | i | install | it | install-test | up | update | upgrade | rm | remove | un | uninstall | link | ln | unlink | \\
      dedupe | prune | rebuild | rb | fetch | patch | patch-commit | patch-remove | approve-builds) installs=1 ;;
  esac
  previous=$word
done
swap() {
  local folder=$start record text
  while :; do
    record=$folder/node_modules/.modules.yaml
    if [[ -f $record ]] && text=$(<"$record") && [[ $text == *"$1/v"* ]]; then
      printf '%s\\n' "\${text%%"$1/v"*}$2/v\${text#*"$1/v"}" >"$record.$$" && mv -f "$record.$$" "$record"
    fi
    [[ $folder ]] || break
    folder=\${folder%/*}
  done 2>/dev/null
}
trap 'swap "$ours" "$theirs"' EXIT
[[ $installs ]] && swap "$theirs" "$ours"
npm_config_store_dir=$ours "$real" "$@"`
}
