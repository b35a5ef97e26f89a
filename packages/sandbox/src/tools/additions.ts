// What each kind of tool needs in a box, where toolchains cannot be written and the network is behind a proxy.
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expand, statOf } from './disk.ts'
import { forPnpm } from './pnpm.ts'
import { MOVABLE } from './survey.ts'
import type { Additions, SurveyInput } from './survey.ts'

type Variables = Readonly<Record<string, string>>

/** Where `npm install --global`, `pip install --user` and their kind put things, in the private home. */
const INSTALLED = '.rondo/installed'

/** `given` are the user's variables that commands get. */
export function additionsFor(input: SurveyInput, given: Variables): Additions[] {
  return [forAll, forPnpm, forPython, forJava, forGo].map(part => part(input, given))
}

function forAll({ home }: SurveyInput): Additions {
  const prefix = join(home, INSTALLED)
  const bin = join(prefix, 'bin')
  return {
    env: {
      ...Object.fromEntries(Object.entries(MOVABLE).map(([path, name]) => [name, join(home, path)])),
      // The system's settings are in the copy of the user's.
      GIT_CONFIG_NOSYSTEM: '1',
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

function forPython({ home, userHome, env }: SurveyInput): Additions {
  const base = env.PYTHONUSERBASE ?? join(userHome, '.local')
  const sites = expand(base, 'lib/*/site-packages')
  return {
    env: { PYTHONUSERBASE: join(home, INSTALLED), PYENV_HOOK_PATH: join(home, '.rondo/pyenv') },
    readable: sites,
    files: [
      ...sites.map(site => ({
        path: join(INSTALLED, relative(base, site), 'user.pth'),
        content: `import site; site.addsitedir(${JSON.stringify(site)})\n`,
      })),
      // After pip has installed something, pyenv rewrites its shims, and fails the command if it cannot.
      { path: '.rondo/pyenv/exec/no-rehash.bash', content: 'pyenv-rehash() { :; }\nexport -f pyenv-rehash\n' },
    ],
  }
}

/** The JVM reads neither HOME, TMPDIR nor the proxy's variables. */
function forJava(input: SurveyInput, given: Variables): Additions {
  const { home, env } = input
  if (!env.JAVA_HOME && !env.PATH?.split(':').some(folder => statOf(join(folder, 'java')))) return {}
  const options = ['http', 'https'].map(scheme => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort={proxyPort}`)
  const proxy = ['http', 'https'].map(protocol => ({
    id: `sandbox-${protocol}`,
    protocol,
    host: '127.0.0.1',
    port: '{proxyPort}',
    nonProxyHosts: 'localhost|127.*',
  }))
  const maven = join(input.userHome, '.m2/repository')
  const downloaded = { id: 'downloaded', url: pathToFileURL(maven).href, releases: { checksumPolicy: 'ignore' } }
  const profile = {
    id: 'sandbox',
    activation: { file: { exists: maven } },
    repositories: { repository: downloaded },
    pluginRepositories: { pluginRepository: downloaded },
  }
  return {
    env: {
      JAVA_TOOL_OPTIONS: [given.JAVA_TOOL_OPTIONS ?? [], `-Duser.home="${home}"`, options].flat().join(' '),
    },
    readable: [maven],
    settings: {
      '.m2/settings.xml': {
        settings: { localRepository: join(home, '.cache/maven'), proxies: { proxy }, profiles: { profile: [profile] } },
      },
    },
  }
}

function forGo({ home }: SurveyInput): Additions {
  return { env: { GOMODCACHE: join(home, '.cache/go-mod') } }
}
