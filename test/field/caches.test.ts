// Package managers at work in new projects. `user.rondo` checks each time that the user's own caches stay as they were.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { scratch } from '../../packages/testkit/src/index.ts'
import { expect, onTestFinished, test } from 'vitest'
import { answer, bash, DECOY, follow, newUser } from './user.ts'

const SCRIPT = `export const meta = { name: 'work', description: 'Work' }
return agent('Work', { schema: { type: 'object' } })`

/** A user in a new repository, and `work`, which is one run in which an agent takes some steps. */
async function start(files = {}) {
  const user = newUser()
  onTestFinished(user.leave)
  for (const [name, text] of Object.entries({ ...files, 'work.js': SCRIPT }))
    writeFileSync(user.place(`work/app/${name}`), text)
  const cwd = join(user.home, 'work/app')
  await user.type('git init', cwd)
  const work = (...steps) => user.rondo(['run', 'work.js'], cwd, request => follow([...steps, answer({})], request))
  return { user, work, type: command => user.type(command, cwd) }
}

test('what is written to ~/.cache is there in the next run', async () => {
  const { work } = await start()
  await work(bash('mkdir -p ~/.cache/tool && echo warm > ~/.cache/tool/entry'))
  await work(bash('cat "${XDG_CACHE_HOME:-$HOME/.cache}/tool/entry"', { shows: 'warm' }))
})

test('npm installs, globally too, and the next run finds its cache warm', async () => {
  const { work } = await start({ 'package.json': '{}' })
  await work(
    bash('npm install is-odd@3.0.1'),
    bash('npm install --global semver@7.6.3 && semver 1.2.3', { shows: '1.2.3' }),
  )
  await work(
    bash(
      `rm -r node_modules package-lock.json && npm install --offline is-odd@3.0.1 && node -p 'require("is-odd")(1)'`,
      {
        shows: 'true',
      },
    ),
  )
})

test.each(['the user', 'an agent'])(
  'pnpm serves both, when %s installed first, and its store stays warm',
  async first => {
    const { work, type } = await start({ 'package.json': '{}' })
    const install = 'pnpm add is-odd@3.0.1'
    await (first === 'the user' ? type(install) : work(bash(install)))
    await work(bash('pnpm add ms@2.1.3 && pnpm remove ms'))
    await work(bash('pnpm add --offline ms@2.1.3'))
    await type(`pnpm add mime@3.0.0; node -e 'require("ms"), require("is-odd")'`)
    expect(await type('ls -A')).not.toContain('.pnpm-store')
  },
)

test('Yarn works below a home folder whose .npmrc has a token, and does not get the token', async () => {
  const { user, work, type } = await start({ 'package.json': '{}' })
  await type('npm install --global --prefix ~/.local yarn@1.22.22')
  user.env.PATH = `${user.home}/.local/bin:${user.env.PATH}`
  appendFileSync(user.place('.npmrc'), `\n//npm.test/:_authToken=${DECOY}\n`)
  await work(bash('yarn add is-odd@3.0.1 && yarn config list && cat ~/.npmrc'))
})

test('Corepack has the versions that the user has, and fetches others', async () => {
  const { work, type } = await start({ 'package.json': '{ "packageManager": "pnpm@9.15.9" }' })
  await type('corepack pnpm --version')
  await work(
    bash('COREPACK_ENABLE_NETWORK=0 corepack pnpm --version', { shows: '9.15.9' }),
    bash('npm pkg set packageManager=pnpm@8.15.9 && corepack pnpm --version', { shows: '8.15.9' }),
  )
})

test('pip installs without a virtualenv, beside what the user installed so', async () => {
  const { work, type } = await start()
  const install = 'PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --user --ignore-installed'
  await type(`${install} roman==4.2`)
  await work(bash(`${install} cowsay==6.1 && python3 -c 'import roman, cowsay' && cowsay -t moo`, { shows: 'moo' }))
})

/** A user whose Cargo takes the crate `greet` from a registry on loopback, and that registry's downloads so far. */
async function startWithCrates() {
  const manifest = name => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`
  const source = scratch({
    'greet-1.0.0/Cargo.toml': manifest('greet'),
    'greet-1.0.0/src/lib.rs': 'pub const WORD: &str = "hi";',
  })
  execFileSync('tar', ['-czf', 'crate', 'greet-1.0.0'], { cwd: source })
  const crate = readFileSync(join(source, 'crate'))
  const cksum = createHash('sha256').update(crate).digest('hex')
  const downloads = []
  const server = createServer(({ url, headers }, response) => {
    if (url === '/config.json') return response.end(JSON.stringify({ dl: `http://${headers.host}/crates` }))
    if (url === '/gr/ee/greet')
      return response.end(JSON.stringify({ name: 'greet', vers: '1.0.0', deps: [], features: {}, cksum }))
    downloads.push(url)
    response.end(crate)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const started = await start({
    'Cargo.toml': `${manifest('app')}[dependencies]\ngreet = "1"\n`,
    'src/lib.rs': '#[test] fn greets() { assert_eq!(greet::WORD, "hi"); }',
  })
  const registry = `sparse+http://127.0.0.1:${server.address().port}/`
  const settings = `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "${registry}"\n`
  writeFileSync(started.user.place('.cargo/config.toml'), settings)
  return { ...started, downloads }
}

test("a first cargo test downloads from the user's registry, and the next run does not", async () => {
  const { work, downloads } = await startWithCrates()
  await work(bash('cargo test', { shows: '1 passed' }))
  await work(bash('rm -r target && cargo test', { shows: '1 passed' }))
  expect(downloads).toHaveLength(1)
})

test('cargo works offline with the crates that the user has', async () => {
  const { work, type } = await startWithCrates()
  await type('cargo fetch')
  await work(bash('cargo test --offline', { shows: '1 passed' }))
})
