// node scripts/pictures/viewer.ts draws docs/images/viewer.png: the real viewer on a real run, with a scripted model.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { callTool, type ModelRequest, type Reply, serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { launchChromium } from '../../packages/testkit/src/chromium.ts'

const ROOT = join(import.meta.dirname, '../..')
const FILES = ['cart', 'checkout', 'coupons', 'invoice', 'legacy-import', 'refunds', 'shipping', 'tax'].map(
  name => `src/${name}.js`,
)
const SCRIPT = `export const meta = {
  name: 'audit-money',
  description: 'Find rounding errors in the shop, and confirm each with a second agent',
  phases: [{ title: 'Review' }, { title: 'Confirm' }, { title: 'Report' }],
}
const confirmed = await pipeline(
  ${JSON.stringify(FILES)},
  file => agent('Review ' + file + ' for rounding errors.', { label: file, phase: 'Review' }),
  (claim, file) => claim && agent('Try to refute this claim about ' + file + ': ' + claim, { label: file, phase: 'Confirm' }),
)
return agent('Sum up: ' + confirmed.filter(Boolean).join(' '), { phase: 'Report' })
`

async function model({ prompt, exchanges }: ModelRequest): Promise<Reply> {
  const at = FILES.findIndex(file => prompt.includes(file))
  const file = FILES[at] ?? ''
  const bash = (text: string, command: string) => ({
    text,
    calls: [{ name: 'bash', args: { command, description: 'Test the claim' } }],
  })
  await sleep(500 + ((at * 5) % 7) * 250)
  if (exchanges.length === 0) return callTool('read', { file_path: file })
  if (file.includes('legacy')) return { status: 400, message: 'The request is larger than the context window.' }
  if (prompt.startsWith('Review')) return 'total() adds prices as floats, so 0.10 and 0.20 do not come to 0.30.'
  if (exchanges.length === 1) {
    return bash(
      'The sum is never rounded. I will run it on those prices.',
      `node -p 'require("./${file}").total([0.1, 0.2])'`,
    )
  }
  if (at < 5) return 'The claim holds: it gives 0.30000000000000004.'
  return bash('It is off in the last place. Does any test notice?', 'npm test')
}

const folder = mkdtempSync(join(tmpdir(), 'rondo-'))
const cwd = join(folder, 'shop')
mkdirSync(join(cwd, 'src'), { recursive: true })
for (const file of FILES)
  writeFileSync(join(cwd, file), 'exports.total = prices => prices.reduce((a, b) => a + b, 0)\n')
writeFileSync(join(cwd, 'package.json'), '{ "scripts": { "test": "sleep 120" } }')
writeFileSync(join(cwd, 'audit.js'), SCRIPT)

const server = await serveModel(model)
const env = {
  PATH: process.env.PATH,
  HOME: folder,
  DEEPSEEK_API_KEY: 'scripted',
  DEEPSEEK_BASE_URL: server.url,
}
const rondo = (...args: string[]) =>
  spawn(process.execPath, [join(ROOT, 'packages/cli/src/main.ts'), ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
const [viewer, run] = [rondo('view'), rondo('run', 'audit.js', '--concurrency', '4')]
const ended = Promise.all([viewer, run].map(child => once(child, 'exit')))
const link = once(viewer.stdout, 'data')
try {
  const browser = await launchChromium()
  const page = await browser.newPage({
    viewport: { width: 1280, height: 820 },
    deviceScaleFactor: 1.5,
    locale: 'en-US',
  })
  await page.goto(String(await link))
  await page.getByRole('link', { name: 'audit-money' }).click()
  await page.getByRole('button', { name: 'Done 11' }).waitFor({ timeout: 120_000 })
  await page.getByRole('treeitem', { name: /Running src\/shipping/ }).click()
  await page.getByRole('link', { name: 'transcript' }).click()
  await page.getByText('npm test').waitFor()
  await page.getByText('node -p').click()
  await page.mouse.move(0, 0)
  await sleep(2000)
  await page.screenshot({ path: join(ROOT, 'docs/images/viewer.png') })
  await browser.close()
} finally {
  for (const child of [viewer, run]) child.kill()
  await ended
  await server.close()
  rmSync(folder, { recursive: true, force: true })
}
