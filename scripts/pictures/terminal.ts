// node scripts/pictures/terminal.ts writes docs/images/terminal.png: the real command on a real terminal, with a
// scripted model, a minute after one agent has gone silent. It needs Chromium and util-linux's `script`.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import xterm, { type IBufferCell, type IBufferLine } from '@xterm/headless'
import { callTool, type ModelScript, serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { launchChromium } from '../../packages/testkit/src/chromium.ts'

const ROOT = join(import.meta.dirname, '../..')
const SIZE = { cols: 84, rows: 28 }
const COMMAND = 'rondo run audit.js --concurrency 7'
const PALETTE = ['#484f58', '#ff7b72', '#3fb950', '#d29922', '#58a6ff', '#bc8cff', '#39c5cf', '#e6edf3']
const FILES = ['auth', 'billing', 'cart', 'orders', 'search', 'stock', 'tax', 'users'].flatMap(area =>
  ['api', 'cache', 'events', 'jobs', 'model', 'rules', 'store', 'views'].map(part => `src/${area}/${part}.ts`),
)
const SCRIPT = `export const meta = { name: 'audit', description: 'Audit each file', phases: ['Survey', 'Review', 'Verify'] }
phase('Survey')
await agent('List the sources', { label: 'list the sources' })
log('${FILES.length} files to review')
phase('Review')
await pipeline(${JSON.stringify(FILES)}, file => agent(file, { label: file }))`

const reviewer: ModelScript = async ({ prompt, exchanges: { length: step } }) => {
  const at = FILES.indexOf(prompt)
  if (at < 0) return step === 0 ? callTool('glob', { pattern: 'src/**' }) : 'Listed.'
  await sleep(at === 3 && step === 1 ? 600_000 : 800 + ((at * 7 + step * 3) % 5) * 500, undefined, { ref: false })
  if (at === 2 && step === 1) return { text: 'The first problem', ending: 'length' }
  const test = callTool('bash', { command: `sleep ${3 + (at % 4)}`, description: 'Run its tests' })
  return [callTool('read', { file_path: prompt }), test][step] ?? 'Reviewed.'
}

const textOf = (line: IBufferLine) => line.translateToString(true)

/** Each character has a box of its own, so that one from a fallback font keeps to the grid. */
function cellHtml(cell: IBufferCell | undefined): string {
  const color = cell?.isFgPalette() ? PALETTE[cell.getFgColor()] : 'inherit'
  const style = `color:${color};opacity:${cell?.isDim() ? 0.6 : 1};font-weight:${cell?.isBold() ? 700 : 400}`
  return `<span style="${style}">&#${cell?.getChars().codePointAt(0) ?? 32};</span>`
}

async function capture(cwd: string, url: string): Promise<string> {
  const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true })
  const env = { PATH: process.env.PATH, TERM: 'xterm-256color', RONDO_HOME: join(cwd, '../home') }
  const more = { DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: url, NODE: process.execPath, ROOT }
  const command = COMMAND.replace('rondo', 'exec "$NODE" "$ROOT/packages/cli/src/main.ts"')
  const shell = `stty cols ${SIZE.cols} rows ${SIZE.rows}; ${command}`
  const rondo = spawn('script', ['-qec', shell, '/dev/null'], { cwd, env: { ...env, ...more } })
  const closed = once(rondo, 'close')
  terminal.write(`\x1b[2m$\x1b[22m ${COMMAND}\r\n`)
  rondo.stdout.on('data', (bytes: Buffer) => terminal.write(bytes))

  const { active } = terminal.buffer
  const lines = () => Array.from({ length: active.length }, (_, y) => active.getLine(y) ?? []).flat()
  while (!lines().some(line => /thinking +1m/.test(textOf(line)))) {
    if (rondo.exitCode !== null) throw new Error(`The run ended too soon:\n${lines().map(textOf).join('\n')}`)
    await sleep(100)
  }
  const html = lines().map(line => Array.from({ length: SIZE.cols }, (_, x) => cellHtml(line.getCell(x))).join(''))
  rondo.stdin.write('\x03')
  await closed
  return html.join('\n')
}

const folder = mkdtempSync(join(tmpdir(), 'rondo-picture-'))
const [model, browser] = [await serveModel(reviewer), await launchChromium()]
try {
  const cwd = join(folder, 'shop')
  for (const file of [...FILES, 'audit.js']) {
    mkdirSync(join(cwd, file, '..'), { recursive: true })
    writeFileSync(join(cwd, file), file === 'audit.js' ? SCRIPT : 'export {}\n')
  }
  const screen = await capture(cwd, model.url)
  const page = await browser.newPage({ deviceScaleFactor: 2 })
  await page.setContent(`<style>
    pre { display: inline-block; margin: 0; padding: 20px 24px; border-radius: 10px; background: #0d1117; color: #e6edf3;
      font: 15px/21px 'DejaVu Sans Mono', Menlo, monospace }
    span { display: inline-block; width: 9px }
  </style><pre>${screen}</pre>`)
  await page.locator('pre').screenshot({ path: join(ROOT, 'docs/images/terminal.png'), omitBackground: true })
} finally {
  await Promise.all([model.close(), browser.close()])
  rmSync(folder, { recursive: true, force: true })
}
