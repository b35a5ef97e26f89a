// The hosts that packages come from. A host where anyone can run a service or read what is sent, such as github.com or
// a cloud's storage, is not among the defaults.
import { hostOf } from '../hosts.ts'
import { words } from './disk.ts'

const PUBLIC = words(`
  registry.npmjs.org registry.npmjs.com registry.yarnpkg.com repo.yarnpkg.com nodejs.org jsr.io npm.jsr.io
  pypi.org pypi.python.org files.pythonhosted.org conda.anaconda.org repo.anaconda.com
  crates.io index.crates.io static.crates.io proxy.golang.org sum.golang.org
  repo.maven.apache.org repo1.maven.org plugins.gradle.org plugins-artifacts.gradle.org services.gradle.org
  rubygems.org index.rubygems.org api.nuget.org repo.packagist.org repo.hex.pm builds.hex.pm pub.dev
  hackage.haskell.org cran.r-project.org cloud.r-project.org cpan.metacpan.org www.cpan.org`)

/** An index in git does not make all of its site a registry. Maven blocks a repository by mirroring it at 0.0.0.0. */
const NOT_REGISTRIES = /^(www\.|raw\.)?(github\.com|githubusercontent\.com|bitbucket\.org|0\.0\.0\.0):/

/** The public registries, and those at `urls`. */
export function registryHosts(urls: string[]): string[] {
  const own = urls.flatMap(url => hostOf(url.replace(/^\w+\+/, ''))).filter(host => !NOT_REGISTRIES.test(host))
  return [...new Set([...PUBLIC.flatMap(host => [`${host}:443`, `${host}:80`]), ...own])]
}
