// Other people's projects, as the registries publish them. Each is fetched by its registry's own client, once.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, succeed } from '../support/command.ts'

const KEPT = join(ROOT, '.toolchain/field')

const CLIENTS = {
  npm: (spec, cwd) => succeed('npm', ['pack', spec], { cwd }),
  pypi: (spec, cwd) =>
    succeed('python3', ['-m', 'pip', 'download', '--no-deps', '--no-binary', spec.split('=')[0], spec], { cwd }),
  // apt gets lists of its own, so that it needs no root and works on Ubuntu. The archive's checksum stands in for a key.
  async debian(spec, cwd) {
    mkdirSync(join(cwd, 'lists/partial'), { recursive: true })
    writeFileSync(join(cwd, 'sources.list'), 'deb-src [trusted=yes] http://deb.debian.org/debian bookworm main\n')
    const settings = {
      'Etc::SourceList': 'sources.list',
      'Etc::SourceParts': 'none',
      'State::Lists': 'lists',
      Cache: '',
    }
    const own = Object.entries(settings).flatMap(([key, path]) => ['-o', `Dir::${key}=${join(cwd, path)}`])
    await succeed('apt-get', [...own, 'update'], { cwd })
    await succeed('apt-get', [...own, 'source', '--download-only', spec], { cwd })
  },
}

/** Unpacks an archive's top folder, or the part of it that is named by `only`, into `folder`. */
export async function unpack({ registry, spec, file, sha256, only }, folder) {
  const archive = join(KEPT, file)
  if (!existsSync(archive)) {
    mkdirSync(KEPT, { recursive: true })
    const downloads = mkdtempSync(join(KEPT, 'download-'))
    try {
      await CLIENTS[registry](spec, downloads)
      renameSync(join(downloads, file), archive)
    } finally {
      rmSync(downloads, { recursive: true })
    }
  }
  const found = createHash('sha256').update(readFileSync(archive)).digest('hex')
  if (found !== sha256) throw new Error(`${archive} has the checksum ${found}, and not the pinned ${sha256}.`)
  const part = only ? ['--wildcards', `*/${only}`] : []
  await succeed('tar', ['-xf', archive, '-C', folder, '--strip-components=1', '--no-same-owner', ...part])
}
