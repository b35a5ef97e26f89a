import { printable } from './terminal.ts'
import { truncate, widthOf } from './width.ts'

const GAP = '  '
const MIN_FIRST_COLUMN = 12

/**
 * Lines up cells under the first row. A column is set to the right if its letter in `alignment` is `r`.
 * @param columns the width to keep within, by cutting the first column.
 */
export function table(alignment: string, rows: string[][], columns = Infinity): string[] {
  const cells = rows.map(row => row.map(printable))
  const [first = 0, ...rest] = cells.reduce<number[]>(
    (most, row) => row.map((cell, at) => Math.max(widthOf(cell), most[at] ?? 0)),
    [],
  )
  const room = rest.reduce((left, width) => left - GAP.length - width, columns)
  const widths = [Math.min(first, Math.max(room, MIN_FIRST_COLUMN)), ...rest]
  function pad(cell: string, at: number): string {
    const text = truncate(cell, widths[at] ?? 0)
    const space = ' '.repeat((widths[at] ?? 0) - widthOf(text))
    return alignment[at] === 'r' ? space + text : text + space
  }
  return cells.map(row => row.map(pad).join(GAP).trimEnd())
}

/** `3 min ago`. */
export function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 120) return `${minutes} min ago`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`
}
