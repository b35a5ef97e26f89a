import { missingNames, type Names, need } from '../needs.ts'

const found = new Set<string>()

/** Refuses a dsh that lacks a name which a row matches. Only a process's first host reads dsh's files for it. */
export function needNames(names: Names): void {
  const key = JSON.stringify(names)
  const lacking = found.has(key) ? [] : missingNames(names)
  need(lacking.length === 0, lacking.join('; '))
  found.add(key)
}
