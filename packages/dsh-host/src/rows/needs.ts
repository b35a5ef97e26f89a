import { missingNames } from '../names.ts'
import { need } from '../needs.ts'

/** Refuses a dsh whose packages lack the names that a row matches. They are written as in `missingNames`. */
export function needNames(names: Parameters<typeof missingNames>[0]): void {
  const lacking = missingNames(names)
  need(lacking.length === 0, lacking.join('; '))
}
