// Preloaded into the command. Runs the shell command FAULT_DO just before the first call that FAULT_AT matches, as in
// `renameSync /from /to`. There, $PPID is the command's process.
const fs = process.getBuiltinModule('node:fs')
const { spawnSync } = process.getBuiltinModule('node:child_process')

const { FAULT_AT, FAULT_DO } = process.env
let done = false
for (const name of ['linkSync', 'renameSync', 'rmSync', 'unlinkSync', 'writeFileSync']) {
  const real = fs[name]
  fs[name] = (...args) => {
    if (!done && new RegExp(FAULT_AT).test(`${name} ${args.slice(0, 2).join(' ')}`)) {
      done = true
      spawnSync('sh', ['-c', FAULT_DO])
    }
    return real(...args)
  }
}
process.getBuiltinModule('node:module').syncBuiltinESMExports()
