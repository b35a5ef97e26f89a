// What each kind of tool needs in a box, where toolchains cannot be written and the network is behind a proxy.
import { join, relative } from 'node:path'
import { forFoldersAbove, forYarn } from './above.ts'
import { expand } from './disk.ts'
import { forCargo, forGo, forMaven } from './downloads.ts'
import { forPnpm } from './pnpm.ts'
import { MOVABLE } from './survey.ts'
import type { Additions, SurveyInput } from './survey.ts'
import { foldersOf } from './toolchains.ts'
import { isOnPath } from './wrapper.ts'

type Variables = Readonly<Record<string, string>>

/** Where `npm install --global`, `pip install --user` and their kind put things, in the private home. */
export const INSTALLED = '.sandbox/installed'

/** `given` are the user's variables that commands get. */
export function additionsFor(input: SurveyInput, given: Variables): Additions[] {
  return [
    forAll,
    forFoldersAbove,
    forNode,
    forPnpm,
    forYarn,
    forPython,
    forRuby,
    forJava,
    forMaven,
    forCargo,
    forGo,
  ].map(part => part(input, given))
}

function forAll({ home, env }: SurveyInput): Additions {
  // On macOS some tools would look in ~/Library, and not where the copies of their settings are.
  const moved = Object.entries(MOVABLE).filter(([, name]) => env[name] ?? process.platform === 'darwin')
  const prefix = join(home, INSTALLED)
  const bin = join(prefix, 'bin')
  return {
    env: {
      ...Object.fromEntries(moved.map(([path, name]) => [name, join(home, path)])),
      // The system's settings are in the copy of the user's.
      GIT_CONFIG_NOSYSTEM: '1',
      // mise keeps what the user has trusted in their home folder. In a box, a project's settings can do no harm.
      MISE_TRUSTED_CONFIG_PATHS: '/',
      CARGO_INSTALL_ROOT: prefix,
      GOBIN: bin,
      PIPX_HOME: join(prefix, 'pipx'),
      PIPX_BIN_DIR: bin,
      UV_TOOL_DIR: join(prefix, 'uv'),
      XDG_BIN_HOME: bin,
      CONDA_PKGS_DIRS: join(home, '.cache/conda'),
    },
    settings: {
      '.npmrc': { prefix },
      '.config/pnpm/rc': { 'global-bin-dir': bin, 'global-dir': join(prefix, 'pnpm') },
    },
    last: bin,
  }
}

/** Node's own `fetch` takes a proxy only when told to. That slows each start of Node, so it waits for a host to fetch. */
function forNode({ home, allowedHosts = [] }: SurveyInput, given: Variables): Additions {
  if (allowedHosts.length === 0) return {}
  const path = '.sandbox/quiet-proxy.cjs'
  // The flag for this, `--disable-warning`, stops an older Node from starting.
  const content = `const { emit } = process
process.emit = function (name, warning) {
  return name === 'warning' && warning.code === 'UNDICI-EHPA' ? false : emit.apply(this, arguments)
}
`
  const options = `${given.NODE_OPTIONS ?? ''} --require ${JSON.stringify(join(home, path))}`.trim()
  return { env: { NODE_USE_ENV_PROXY: '1', NODE_OPTIONS: options }, files: [{ path, content }] }
}

function forPython({ home, userHome, env }: SurveyInput): Additions {
  const base = env.PYTHONUSERBASE ?? join(userHome, '.local')
  const sites = expand(base, 'lib/*/site-packages')
  return {
    env: { PYTHONUSERBASE: join(home, INSTALLED), PYENV_HOOK_PATH: join(home, '.sandbox/pyenv') },
    readable: sites,
    files: [
      ...sites.map(site => ({
        path: join(INSTALLED, relative(base, site), 'user.pth'),
        content: `import site; site.addsitedir(${JSON.stringify(site)})\n`,
      })),
      // After pip has installed something, pyenv rewrites its shims, and fails the command if it cannot.
      { path: '.sandbox/pyenv/exec/no-rehash.bash', content: 'pyenv-rehash() { :; }\nexport -f pyenv-rehash\n' },
    ],
  }
}

function forRuby(input: SurveyInput): Additions {
  if (!isOnPath(input, 'ruby')) return {}
  const theirs = [...foldersOf(input.env.GEM_HOME), ...foldersOf(input.env.GEM_PATH)]
  // A path that ends in a colon goes on with Ruby's own folders.
  const env = { GEM_HOME: join(input.home, INSTALLED), ...(theirs.length > 0 && { GEM_PATH: `${theirs.join(':')}:` }) }
  return { env, readable: theirs }
}

/** The JVM reads neither HOME, TMPDIR nor the proxy's variables. */
function forJava(input: SurveyInput, given: Variables): Additions {
  const { home, env } = input
  if (!env.JAVA_HOME && !isOnPath(input, 'java')) return {}
  const options = ['http', 'https'].map(scheme => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort={proxyPort}`)
  const proxy = ['http', 'https'].map(protocol => ({
    id: `sandbox-${protocol}`,
    protocol,
    host: '127.0.0.1',
    port: '{proxyPort}',
    nonProxyHosts: 'localhost|127.*',
  }))
  return {
    env: {
      JAVA_TOOL_OPTIONS: [given.JAVA_TOOL_OPTIONS ?? [], `-Duser.home="${home}"`, options].flat().join(' '),
    },
    settings: { '.m2/settings.xml': { settings: { proxies: { proxy } } } },
  }
}
