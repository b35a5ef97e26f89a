// The live part of the display, as a function of what is running, the time and the terminal's size.
import { describeQuotaWait, digits, oneLine } from '@rondo/workflow'
import { printable, type Span } from '../terminal.ts'
import { truncate, widthOf } from '../width.ts'
import { type Board, bySilence, counts, doing, type RunningAgent, since, spending, tokensOf } from './board.ts'

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const SPIN_MS = 333
const MAX_ROWS = 16
const MAX_COLUMNS = 100
/** The heading and the counts. */
const BOARD_ROWS = 2
const BAR = { min: 10, max: 24 }
/** Below this, the heading has room for the time but not the tokens. */
const NARROW = 56
const MIN_LABEL = 14
const WORRYING_SILENCE_MS = 60_000

type Line = (string | Span)[]

interface Column {
  title: string
  width: number
  left?: boolean
  cell(agent: RunningAgent, now: number): string | Span
}

/** After the label. A narrow terminal loses them from the end. */
const COLUMNS: Column[] = [
  {
    title: 'doing',
    width: 12,
    left: true,
    cell: agent => [safe(doing(agent)), agent.tool ? 'cyan' : agent.waiting ? 'yellow' : 'dim'],
  },
  {
    title: 'silent',
    width: 7,
    cell: ({ activeAt, waitsUntil }, now) =>
      activeAt === undefined || waitsUntil
        ? ''
        : [since(activeAt, now), now - activeAt < WORRYING_SILENCE_MS ? 'dim' : 'yellow'],
  },
  { title: 'time', width: 7, cell: ({ startedAt }, now) => [since(startedAt, now), 'dim'] },
  { title: 'tokens', width: 7, cell: ({ usage }) => [tokensOf(usage), 'dim'] },
]

/** Lines that fit a terminal of this size with room to spare, whatever the boards hold. */
export function renderPanel(boards: Board[], now: number, size: { columns: number; rows: number }): Line[] {
  const width = Math.min(size.columns - 1, MAX_COLUMNS)
  // With half the rows, it is still on the screen when a narrowed window wraps each line, and so can be erased.
  const height = Math.min(MAX_ROWS, Math.floor((size.rows - 1) / 2))
  const lines: Line[] = []
  for (const [at, board] of boards.entries()) {
    const share = Math.max(BOARD_ROWS, Math.floor((height - lines.length) / (boards.length - at)))
    const work = board.running.length > 0 ? agents : commands
    const wait = describeQuotaWait(board.running, now)
    const top: Line[] = [heading(board, now, width), tally(board, width)]
    if (wait && share > BOARD_ROWS) top.push([[`  ${wait}`, 'yellow']])
    lines.push(...top, ...work(board, now, width, share - top.length))
  }
  return lines.slice(0, height).map(line => cut(line, width))
}

function heading(board: Board, now: number, width: number): Line {
  const right = spending(board, now)
    .slice(0, width < NARROW ? 1 : undefined)
    .join(' · ')
  const room = width - right.length - 2
  const frame = SPINNER.charAt(Math.floor(now / SPIN_MS) % SPINNER.length)
  const name: Line = [[`${frame} `, 'cyan'], [safe(board.name, 30), 'bold'], '  ']
  const at = board.phase === undefined ? -1 : board.phases.indexOf(board.phase)
  const place: Line = at < 0 ? [] : [[` ${at + 1}/${board.phases.length}`, 'dim']]
  const short: Line = [...name, safe(board.phase ?? ''), ...place]
  const trail = board.phases.flatMap((title, index): Line => {
    const separator: Span = [index > 0 ? ' › ' : '', 'dim']
    return [separator, index === at ? safe(title) : [safe(title), 'dim']]
  })
  const left = at >= 0 && measure([...name, ...trail]) <= room ? [...name, ...trail] : short
  return room < MIN_LABEL ? short : [...pad(left, room), '  ', right]
}

function tally(board: Board, width: number): Line {
  const parts = counts(board)
  const words = parts.flatMap(({ span }, at): Line => (at > 0 ? [[' · ', 'dim'], span] : [span]))
  const total = parts.reduce((sum, { n }) => sum + n, 0)
  const size = Math.min(BAR.max, width - measure(words) - 4)
  // Nothing says how many calls are to come, so a bar of one agent at a time would always be nearly full.
  if (board.running.length + board.queued < 2 || size < BAR.min) return ['  ', ...words]

  // Every state gets a cell, so that one failure in a thousand shows. The rest are shared by size.
  const spare = size - parts.length
  let before = 0
  const bar = parts.map(({ n, span: [, style] }): Span => {
    const ended = before < board.failed + board.done + board.reused
    const cells = 1 + Math.round((spare * (before + n)) / total) - Math.round((spare * before) / total)
    before += n
    return [(ended ? '━' : '─').repeat(cells), style]
  })
  return ['  ', ...bar, '  ', ...words]
}

function commands({ commands = [] }: Board, now: number, width: number, rows: number): Line[] {
  const lines = commands.map(({ label, startedAt }): Line => {
    const time = `  ${since(startedAt, now)}`
    return [['  $ ', 'dim'], ...pad([safe(label)], width - 4 - time.length), [time, 'dim']]
  })
  if (lines.length === 0) lines.push([['  No agent is running.', 'dim']])
  return lines.slice(0, rows)
}

function agents({ running }: Board, now: number, width: number, rows: number): Line[] {
  if (rows < 2) return []
  const fits = running.length < rows
  const shown = fits ? running : bySilence(running, now).slice(0, Math.max(1, rows - 2))
  const columns = [...COLUMNS]
  const labelWidth = () => columns.reduce((rest, column) => rest - column.width - 2, width - 2)
  while (columns.length > 0 && labelWidth() < MIN_LABEL) columns.pop()

  const row = (label: string | Span, cell: (column: Column) => string | Span): Line => [
    '  ',
    ...pad([label], labelWidth()),
    ...columns.flatMap(column => ['  ', ...pad([cell(column)], column.width, column.left ?? false)]),
  ]
  const lines = [
    row(['agent', 'dim'], ({ title }) => [title, 'dim']),
    ...shown.map(agent => row(safe(agent.label), column => column.cell(agent, now))),
  ]
  if (!fits) lines.push([[`  and ${digits(running.length - shown.length)} more, none silent for longer`, 'dim']])
  return lines.slice(0, rows)
}

/** Control characters are spelled out first, since that makes the text wider. */
const safe = (text: string, max = MAX_COLUMNS) => printable(oneLine(text, max))
const textOf = (part: string | Span) => (typeof part === 'string' ? part : part[0])
const measure = (line: Line) => line.reduce((sum, part) => sum + widthOf(textOf(part)), 0)

function cut(line: Line, width: number): Line {
  let room = width
  const kept: Line = []
  for (const part of line) {
    const size = widthOf(textOf(part))
    if (size > room) {
      const text = truncate(textOf(part), room)
      return [...kept, typeof part === 'string' ? text : [text, part[1]]]
    }
    kept.push(part)
    room -= size
  }
  return kept
}

/** Exactly `width` wide. */
function pad(line: Line, width: number, left = true): Line {
  const kept = cut(line, width)
  const space = ' '.repeat(Math.max(0, width - measure(kept)))
  return left ? [...kept, space] : [space, ...kept]
}
