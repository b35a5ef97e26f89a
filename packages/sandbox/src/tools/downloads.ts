// Cargo, Go and Maven keep a project's dependencies outside it. What the user has downloaded is lent to the box for
// reading, so that a project builds there as it does for them: offline, and without a private registry's login.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { quoteForShell } from '@rondo/workflow'
import { withoutCredentials } from './credentials.ts'
import { statOf, textOf } from './disk.ts'
import { PAIRS } from './formats.ts'
import { userPath } from './survey.ts'
import type { Additions, SurveyInput } from './survey.ts'
import { foldersOf } from './toolchains.ts'
import { wrapper } from './wrapper.ts'

const LENT = '.sandbox/downloads'

export function forCargo(input: SurveyInput): Additions {
  const source = userPath(input, '.cargo/registry')
  const script = `theirs=${quoteForShell(join(input.home, LENT, 'cargo'))} ours=\${CARGO_HOME:-$HOME/.cargo}/registry
for crates in "$theirs"/cache/*/; do
  name=\${crates#"$theirs"/cache/}
  index=$theirs/index/$name stamp=$ours/cache/$name.seeded
  [[ $crates -nt $stamp && -f $index/config.json && ! -d $index/.git ]] || continue
  mkdir -p "$ours/cache/$name" "$ours/index/$name"
  cp -Rn "$index/config.json" "$index/.cache" "$ours/index/$name"
  find "$crates" -name '*.crate' -exec sh -c 'ln -s "$@" "$0"' "$ours/cache/$name" {} +
  touch "$stamp"
done 2>/dev/null
exec "$real" "$@"`
  const hasCrates = statOf(join(source, 'cache')) !== undefined
  return { ...wrapper(input, 'cargo', hasCrates ? script : undefined), lent: [{ path: join(LENT, 'cargo'), source }] }
}

export function forGo(input: SurveyInput, given: Readonly<Record<string, string>>): Additions {
  const { home, userHome } = input
  const saved = PAIRS.parse(textOf(input.env.GOENV ?? userPath(input, '.config/go/env')) ?? '') as NodeJS.ProcessEnv
  const env = { ...saved, ...input.env }
  const modules = env.GOMODCACHE ?? join(foldersOf(env.GOPATH)[0] ?? join(userHome, 'go'), 'pkg/mod')
  const source = join(modules, 'cache/download')
  if (!statOf(source)) return {}
  const path = join(LENT, 'go')
  // It comes after the proxies, which alone know the latest versions. A bar goes on to the next after any error.
  const listed = (given.GOPROXY ?? withoutCredentials(env.GOPROXY ?? 'https://proxy.golang.org,direct') ?? 'off').split(
    /[,|]/,
  )
  const isProxy = (entry: string) => entry !== 'direct' && entry !== 'off'
  const proxies = [...listed.filter(isProxy), pathToFileURL(join(home, path)).href].join('|')
  return { env: { GOPROXY: [proxies, ...listed.filter(entry => !isProxy(entry))].join(',') }, lent: [{ path, source }] }
}

export function forMaven({ home, userHome }: SurveyInput, given: Readonly<Record<string, string>>): Additions {
  const source = join(userHome, '.m2/repository')
  if (!statOf(source)) return {}
  const path = join(LENT, 'maven')
  const unchecked = { checksumPolicy: 'ignore' }
  const repository = {
    id: 'downloaded',
    url: pathToFileURL(join(home, path)).href,
    releases: unchecked,
    snapshots: unchecked,
  }
  const profile = {
    id: 'downloaded',
    activation: { file: { exists: join(home, path) } },
    repositories: { repository },
    pluginRepositories: { pluginRepository: repository },
  }
  return {
    env: { MAVEN_OPTS: `${given.MAVEN_OPTS ?? ''} -Daether.offline.protocols=file`.trim() },
    lent: [{ path, source }],
    settings: { '.m2/settings.xml': { settings: { profiles: { profile: [profile] } } } },
  }
}
