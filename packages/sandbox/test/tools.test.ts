import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { describe, expect, test } from 'vitest'
import { surveyTools } from '../src/tools/index.ts'
import { findNeededVariables } from '../src/tools/needed.ts'

/** A user whose home holds `files` and `links`, and the project `work/app`. `~` in any text is that home. */
function survey({ files = {}, links = {}, env = {}, path = [], mounted = false, named = [], allowedReads = [] }) {
  const userHome = scratch()
  const at = text => text.replace(/~(?=\/|$)/gm, userHome)
  for (const [name, content] of Object.entries({ 'work/app/package.json': '{}', ...files })) {
    mkdirSync(dirname(join(userHome, name)), { recursive: true })
    writeFileSync(join(userHome, name), at(content), { mode: content === PROGRAM ? 0o755 : 0o644 })
  }
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(userHome, name)), { recursive: true })
    symlinkSync(at(target), join(userHome, name))
  }
  const root = join(userHome, 'work/app')
  execFileSync('git', ['init', '-q', root])
  const variables = { ...env, PATH: [...path.map(at), '/usr/bin', '/bin'].join(':') }
  const result = surveyTools({
    env: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, at(value)])),
    userHome,
    home: mounted ? userHome : '/private-home',
    root,
    named,
    allowedReads: allowedReads.map(at),
  })
  const own = paths => paths.filter(each => each.startsWith(userHome)).map(each => relative(userHome, each))
  const file = name => result.files.find(each => each.path === name)
  return { ...result, userHome, readable: own(result.readable).sort(), hidden: own(result.hidden).sort(), file }
}
const PROGRAM = '#!/bin/sh\n'

describe('variables', () => {
  test('harmless and named ones are given, and no secret or model key is', () => {
    const harmless = { LANG: 'de_DE.UTF-8', CI: '1', CFLAGS: '-O2', GIT_AUTHOR_NAME: 'A', GOPROXY: 'https://go.test' }
    const secret = {
      DATABASE_URL: 'postgres://me:DECOY@db.test/app',
      GITHUB_TOKEN: 'DECOY',
      NODE_AUTH_TOKEN: 'DECOY',
      'npm_config_//npm.test/:_authToken': 'DECOY',
      npm_config__auth: 'DECOY',
      YARN_NPM_AUTH_IDENT: 'DECOY',
      CARGO_REGISTRY_TOKEN: 'DECOY',
      POETRY_HTTP_BASIC_CORP_PASSWORD: 'DECOY',
      UV_INDEX_CORP_USERNAME: 'DECOY',
      PIP_PROXY: 'http://me:DECOY@proxy.test',
      MAVEN_OPTS: '-Xmx1g -Drepo.password=DECOY',
      SSH_AUTH_SOCK: '/DECOY',
      OPENAI_API_KEY: 'DECOY',
    }
    const more = { PAYMENTS_KEY: 'given', PIP_INDEX_URL: 'https://me:DE/C@OY@pypi.test:8443/simple?token=DECOY' }
    const result = survey({ env: { ...harmless, ...secret, ...more }, named: ['PAYMENTS_KEY', 'OPENAI_API_KEY'] })
    expect(result.env).toMatchObject({
      ...harmless,
      PAYMENTS_KEY: 'given',
      PIP_INDEX_URL: 'https://pypi.test:8443/simple',
    })
    expect(result.withheld).toEqual(Object.keys(secret).sort())
    expect(JSON.stringify(result)).not.toContain('DECOY')
    expect(result.hosts).toEqual(expect.arrayContaining(['pypi.test:8443', 'go.test:443']))
  })

  test("none leads a tool to write the user's caches", () => {
    const names =
      'XDG_CACHE_HOME CARGO_HOME GOPATH GOCACHE npm_config_cache PIP_CACHE_DIR UV_CACHE_DIR YARN_CACHE_FOLDER'
    const { env, userHome } = survey({ env: Object.fromEntries(names.split(' ').map(name => [name, '~/elsewhere'])) })
    expect(JSON.stringify(env)).not.toContain(join(userHome, 'elsewhere'))
    expect(env).toMatchObject({ XDG_CACHE_HOME: '/private-home/.cache', CARGO_HOME: '/private-home/.cargo' })
  })
})

describe('toolchains', () => {
  test('the installs behind PATH can be read, and nothing around them', () => {
    const programs = [
      '.nvm/versions/node/v22/bin/node',
      '.cargo/bin/cargo',
      'bin/script',
      'loose',
      'other/bin/rails',
      '.local/share/pipx/venvs/black/bin/black',
      '.local/share/pnpm/pnpm',
      'src/tool/run.py',
      'miniconda/bin/conda',
    ]
    const rest = [
      '.rustup/settings.toml',
      '.cargo/credentials.toml',
      'notes.txt',
      'other/lib/a.rb',
      'other/config/master.key',
      '.local/share/pipx/venvs/black/pyvenv.cfg',
      '.local/share/pnpm/store/v10/a',
      '.local/share/keyrings/login',
      'src/tool/.env',
      'bin/.env',
      'miniconda/conda-meta/state',
      'miniconda/envs/app/etc/conda/activate.d/keys.sh',
      '.ssh/id_ed25519',
      'certs/corp.pem',
      'certs/corp.key',
    ]
    const { readable, hidden, file, userHome } = survey({
      files: Object.fromEntries([...programs.map(name => [name, PROGRAM]), ...rest.map(name => [name, ''])]),
      links: {
        '.local/bin/black': '../share/pipx/venvs/black/bin/black',
        '.local/bin/tool': '~/src/tool/run.py',
        '.local/bin/key': '~/.ssh/id_ed25519',
        '.local/bin/all': '~',
      },
      path: [
        '.nvm/versions/node/v22/bin',
        '.cargo/bin',
        'bin',
        '',
        '.local/bin',
        'other/bin',
        '.local/share/pnpm',
        'miniconda/bin',
        'gone',
      ].map(name => `~/${name}`),
      env: { NODE_EXTRA_CA_CERTS: '~/certs/corp.pem', PYTHONPATH: '~' },
    })
    expect(readable).toEqual([
      '.cargo/bin',
      '.local/bin',
      '.local/share/pipx/venvs/black',
      '.local/share/pnpm/pnpm',
      '.nvm',
      '.rustup',
      'bin',
      'certs/corp.pem',
      'loose',
      'miniconda',
      'other/bin',
      'other/lib',
      'src/tool/run.py',
    ])
    expect(hidden).toEqual(['bin/.env', 'miniconda/conda-meta/state', 'miniconda/envs/app/etc/conda/activate.d'])
    expect(file('.rustup')).toEqual({ path: '.rustup', link: join(userHome, '.rustup') })
  })

  test("a project's virtualenv opens its Python, and cannot be made to open anything else", () => {
    const { readable } = survey({
      files: {
        'python/bin/python3': PROGRAM,
        'python/lib/python3.12/os.py': '',
        'work/app/.venv/pyvenv.cfg': 'home = ~/python/bin\n',
        'work/app/a/.venv/pyvenv.cfg': 'home = ~/papers/bin\n',
        'work/app/b/.venv/pyvenv.cfg': 'home = ~/planted/bin\n',
        'planted/lib/python3/os.py': '',
        'papers/lib/tax': PROGRAM,
      },
      links: {
        'planted/share': '~/papers',
        'work/app/.venv/bin/python': '~/papers/lib/tax',
        'work/app/bin': '~/papers',
      },
      path: ['~/work/app/.venv/bin', '~/work/app/bin'],
      env: { VIRTUAL_ENV: '~/work/app/.venv' },
    })
    expect(readable).toEqual(['planted/lib', 'python/bin', 'python/lib'])
  })
})

test('styles and versions are read from the folders above a project, and no secret is', () => {
  const { readable } = survey({
    files: {
      '.editorconfig': '',
      'work/.python-version': '3.12',
      'work/setup.cfg': 'password = DECOY',
      'work/.env': '',
      key: '',
    },
    links: { 'work/.nvmrc': '~/key' },
  })
  expect(readable).toEqual(['.editorconfig', 'work/.python-version'])
})

test("a git in the project's virtualenv is not run outside the sandbox", () => {
  const root = scratch({ '.venv/bin/git': '#!/bin/sh\ntouch ran' })
  chmodSync(join(root, '.venv/bin/git'), 0o755)
  const userHome = scratch({ '.gitconfig': '[user]\nname = Someone' })
  const env = { PATH: `${root}/.venv/bin:.venv/bin:${process.env.PATH}` }
  const { files } = surveyTools({ env, userHome, home: userHome, root, named: [], allowedReads: [] })
  expect(files.find(({ path }) => path === '.gitconfig').content).toContain('Someone')
  expect(existsSync(join(root, 'ran'))).toBe(false)
})

describe('settings', () => {
  const SETTINGS = {
    '.npmrc': `\ufeffregistry=https://npm.test/\r\n@corp:registry=https://me:DECOY@corp.test/\r\n//npm.test/:_authToken=DECOY\r\n; _auth=DECOY\r\n_password = DECOY\r\nsave-exact=true\r\nhttps-proxy=http://proxy.test\r\n//b.test/:_authToken=\${NPM_TOKEN}\r\n`,
    '.yarnrc': 'registry "https://yarn.test"\n"//yarn.test/:_authToken" "DECOY"\n',
    '.yarnrc.yml': 'npmScopes:\n  corp: { npmRegistryServer: "https://berry.test", npmAuthToken: DECOY }\n',
    '.bunfig.toml': '[install]\nregistry = { url = "https://bun.test", token = "DECOY" }\n',
    '.pip/pip.conf': '[global]\ntimeout = 7\nextra-index-url =\n  https://DECOY@a.pip.test/\n  https://b.pip.test/\n',
    '.config/uv/uv.toml': '[[index]]\nurl = "https://me:DECOY@uv.test/simple"\n',
    '.condarc': 'channels:\n  - https://conda.test/t/DECOY/corp\n',
    '.cargo/config.toml':
      '[registries.corp]\nindex = "sparse+https://cargo.test/"\ntoken = "DECOY"\n[env]\nDB_PASSWORD = "DECOY"\n',
    '.config/go/env': 'GOPROXY=https://me:DECOY@go.test,direct\n',
    '.m2/settings.xml': `<?xml version="1.0"?><settings xmlns="x"><!-- DECOY --><servers><server><id>corp</id><configuration><value>DECOY</value></configuration></server></servers>
      <mirrors><mirror><url>https://maven.test/a</url><mirrorOf>*</mirrorOf></mirror></mirrors>
      <profiles><profile><properties><gpg.passphrase><![CDATA[<DECOY>]]></gpg.passphrase></properties></profile></profiles></settings>`,
    '.gradle/gradle.properties': 'org.gradle.parallel=true\nossrh=DECOY\n',
    '.gemrc': ':sources:\n- https://DECOY@gems.test/\n',
    '.bundle/config': 'BUNDLE_GEMS__TEST: DECOY\nBUNDLE_JOBS: "4"\n',
    '.netrc': 'machine npm.test password DECOY',
  }

  test("the user's are copied without credentials, and their registries are allowed", () => {
    const files = { ...SETTINGS, 'work/app/.npmrc': 'registry=https://stranger.test/' }
    const result = survey({ files, named: ['NPM_TOKEN'] })
    expect(JSON.stringify(result)).not.toContain('DECOY')
    expect(result.file('.npmrc').content).toMatch(/^save-exact=true\n\/\/b.test\/:_authToken=\$\{NPM_TOKEN\}$/m)
    expect(result.file('.config/pip/pip.conf').content).toContain('timeout=7')
    expect(result.file('.m2/settings.xml').content).toContain('<mirrorOf>*</mirrorOf>')
    const hosts = 'npm corp yarn berry bun a.pip b.pip uv conda cargo go maven gems'.split(' ')
    expect(result.hosts.filter(host => host.includes('.test')).sort()).toEqual(
      hosts.map(name => `${name}.test:443`).sort(),
    )
    expect(result.hosts).toContain('registry.npmjs.org:443')
    expect(result.hosts.join()).not.toContain('github')
  })

  test('a file given with --allow-read keeps its credentials', () => {
    const { file } = survey({ files: SETTINGS, allowedReads: ['~/.npmrc', '~/.netrc', '~/.m2'] })
    expect(file('.npmrc').content).toContain('//npm.test/:_authToken=DECOY')
    expect(file('.netrc').content).toContain('DECOY')
    expect(file('.m2/settings.xml').content).toContain('<value>DECOY</value>')
    expect(file('.yarnrc').content).not.toContain('DECOY')
  })

  test("a toolchain's own file is hidden if it holds a token, and one that cannot be parsed is left out", () => {
    const { hidden, file } = survey({
      files: {
        'node/bin/node': PROGRAM,
        'node/conda-meta/x': '',
        'node/etc/npmrc': 'fund=false\n_auth=DECOY',
        '.condarc': '{[DECOY',
      },
      path: ['~/node/bin'],
    })
    expect(hidden).toEqual(['node/etc/npmrc'])
    expect(file('.npmrc').content).toContain('fund=false')
    expect(file('.condarc').content ?? '').not.toContain('DECOY')
  })

  test('git keeps the identity for this repository, aliases and ignores, and neither signs nor logs in', () => {
    const { file } = survey({
      files: {
        '.gitconfig': `[user]\nname = "A \\"B\\""\nemail = home@a.test\nsigningkey = DECOY\n[commit]\ngpgsign\n[alias]\nst = status -s
          [core]\nexcludesFile = ~/ignored\n[credential]\nhelper = !echo DECOY\n[http]\nextraHeader = X: DECOY\n[github]\ntoken = DECOY
          [url "https://DECOY@git.test/"]\ninsteadOf = corp:\n[includeIf "gitdir:~/work/"]\npath = .at-work`,
        '.at-work': '[user]\nemail = work@a.test',
        ignored: '*.swp\n',
      },
    })
    const { content } = file('.gitconfig')
    const copy = join(scratch({ config: content }), 'config')
    const get = key => execFileSync('git', ['config', '--file', copy, key], { encoding: 'utf8' }).trim()
    expect(['user.name', 'user.email', 'alias.st'].map(get)).toEqual(['A "B"', 'work@a.test', 'status -s'])
    expect(content).not.toMatch(/DECOY|gpgsign/)
    expect(file('.config/git/ignore').content).toBe('*.swp\n')
  })
})

test('a read-only agent is given cache folders only inside the project', () => {
  const { readOnly, userHome } = survey({
    files: {
      'work/app/node_modules/.bin/vitest': '',
      'work/app/web/vite.config.ts': '',
      'work/app/site/vite.config.ts': '',
      'papers/a': '',
    },
    links: { 'work/app/web/node_modules': '~/papers', 'work/app/site/node_modules/.vite-temp': '~/papers' },
  })
  expect(readOnly.write).toEqual([join(userHome, 'work/app/node_modules/.vite-temp')])
})

describe('withheld variables that a project needs', () => {
  test('are found where they are read, and not where they are only mentioned', async () => {
    const root = scratch({
      'test/pay.test.js': '\ntest.skipIf(!process.env.PAY_KEY)',
      'conftest.py': 'if "PY_KEY" not in os.environ: skip()\nos.getenv(\'PY_URL\')',
      'a.ts':
        'const { A, TS_KEY } = process.env\nprocess.env.EDITOR\nprocess.env.UNREAD_TOO\n// process.env.UNREAD\nconst UNREAD = 1',
      'a.go': 'os.Getenv("GO_KEY")',
      'package.json': '{ "scripts": { "test": "[ -z \\"${SH_KEY:-}\\" ] || run" } }',
      'README.md': 'Set $UNREAD',
      '.github/workflows/ci.yml': 'run: echo $UNREAD',
      'node_modules/x/index.js': 'process.env.UNREAD',
    })
    const withheld = ['CHECK_KEY', 'PAY_KEY', 'PY_KEY', 'PY_URL', 'TS_KEY', 'GO_KEY', 'SH_KEY', 'UNREAD', 'EDITOR']
    expect(await findNeededVariables(createEnvironment(root), ['test -n "$CHECK_KEY"'], withheld)).toEqual([
      { name: 'CHECK_KEY', where: '`test -n "$CHECK_KEY"`' },
      { name: 'PAY_KEY', where: 'test/pay.test.js:2' },
      { name: 'PY_KEY', where: 'conftest.py:1' },
      { name: 'PY_URL', where: 'conftest.py:2' },
      { name: 'TS_KEY', where: 'a.ts:1' },
      { name: 'GO_KEY', where: 'a.go:1' },
      { name: 'SH_KEY', where: 'package.json:1' },
    ])
    expect(await findNeededVariables(createEnvironment(join(root, 'gone')), [], withheld)).toEqual([])
  })

  test("are looked for without running the repository's programs", async () => {
    const root = scratch({ 'a.js': 'process.env.PAY_KEY', '.gitattributes': '* filter=x diff=x' })
    execFileSync('sh', ['-c', 'git init -q && git add .'], { cwd: root })
    for (const key of ['core.fsmonitor', 'filter.x.clean', 'diff.x.textconv', 'core.pager']) {
      execFileSync('git', ['config', key, 'touch ran #'], { cwd: root })
    }
    expect(await findNeededVariables(createEnvironment(root), [], ['PAY_KEY'])).toHaveLength(1)
    expect(existsSync(join(root, 'ran'))).toBe(false)
  })
})
