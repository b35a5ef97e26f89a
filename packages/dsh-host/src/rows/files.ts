import { join, resolve } from 'node:path'
import {
  type FsDirEntry,
  type FsEditOutcome,
  type FsEditRequest,
  FsError,
  type FsInfo,
  type FsPathInfo,
  type FsTarget,
  FsTargetKey,
  type FsVersion,
  type FsWriteIntent,
  type FsWriteOutcome,
} from '@deepseek-ai/dsh-fs'
import { type Config, LocalFileSystem } from '@deepseek-ai/dsh-fs-local'
import { escalationHintMarker, type SandboxExecutionPolicy, type SandboxMode } from '@deepseek-ai/dsh-sandbox'
import Schema from '@deepseek-ai/schemastery'
import { callerOf, callersBox } from '../sandbox/caller.ts'
import { BoxFile } from '../sandbox/file.ts'

/** `ctx.fs`: does the work of dsh's file tools inside the caller's box, where they see what its commands see. */
export default class SandboxedFiles extends LocalFileSystem {
  static inject = ['sandboxPolicy', 'confinement']
  static override Config: Schema<Config> = Schema.object({
    diffBasisMaxBytes: Schema.natural()
      .min(1)
      .default(10 * 2 ** 20)
      .description('A file that is replaced is shown as a diff if it is smaller than this.'),
  })

  override get sandboxMode(): SandboxMode {
    return this.ctx.sandboxPolicy.defaultMode
  }

  override async resolve(path: string, options?: { cwd?: string; signal?: AbortSignal }): Promise<FsTarget> {
    const displayPath = resolve(options?.cwd ?? this.ctx.sandboxPolicy.workspaceRoot, path)
    const file = this.open({ displayPath, targetKey: FsTargetKey(displayPath) }, options?.signal)
    if (!file) return super.resolve(displayPath, options)
    return { displayPath, targetKey: FsTargetKey(await file.realPath()) }
  }

  override async stat(target: FsTarget, signal?: AbortSignal): Promise<FsInfo | undefined> {
    const file = this.open(target, signal)
    return file ? (file.stat() as Promise<FsInfo | undefined>) : super.stat(target, signal)
  }

  override async lstat(
    path: string,
    options?: { cwd?: string },
    signal?: AbortSignal,
  ): Promise<FsPathInfo | undefined> {
    const displayPath = resolve(options?.cwd ?? this.ctx.sandboxPolicy.workspaceRoot, path)
    const file = this.open({ displayPath, targetKey: FsTargetKey(displayPath) }, signal)
    return file ? file.stat({ link: true }) : super.lstat(displayPath, options, signal)
  }

  override async readText(target: FsTarget, signal?: AbortSignal): Promise<string> {
    return this.open(target, signal)?.wholeText() ?? super.readText(target, signal)
  }

  override async streamText(target: FsTarget, signal?: AbortSignal): Promise<AsyncIterable<string>> {
    return this.open(target, signal)?.text() ?? super.streamText(target, signal)
  }

  override async readBytes(target: FsTarget, signal: AbortSignal | undefined, maxBytes: number): Promise<Uint8Array> {
    return this.open(target, signal)?.wholeBytes(maxBytes) ?? super.readBytes(target, signal, maxBytes)
  }

  override async listDir(target: FsTarget, signal?: AbortSignal): Promise<FsDirEntry[]> {
    const folder = this.open(target, signal)
    if (!folder) return super.listDir(target, signal)
    const entries = (await folder.list())
      .sort((a, b) => a.localeCompare(b))
      .map(async name => {
        const inner = await this.resolve(join(target.displayPath, name), { signal })
        return {
          name,
          type: 'other' as const,
          target: inner,
          ...(await this.stat(inner, signal).catch(() => undefined)),
        }
      })
    return Promise.all(entries)
  }

  override async writeText(
    target: FsTarget,
    content: string,
    expected?: FsWriteIntent,
    signal?: AbortSignal,
    policy?: SandboxExecutionPolicy,
  ): Promise<FsWriteOutcome> {
    const file = this.open(target, signal, 'write', policy)
    if (!file) return super.writeText(target, content, expected, signal)
    const found = await file.stat()
    if (found && found.type !== 'file') throw file.failure('not a regular file', 'FS_NOT_REGULAR_FILE')
    if (found && expected?.kind === 'createIfAbsent')
      throw file.failure('it exists, so read it first', 'FS_NOT_OBSERVED')
    const isSmall = found && (found.size ?? 0) < this.config.diffBasisMaxBytes
    const before = isSmall ? await file.wholeText().then(withLf, () => null) : null
    const version = await file.write(content, expected?.kind === 'replaceIfVersion' ? expected.version : found?.version)
    return { operation: found ? 'update' : 'create', version, before, after: withLf(content) }
  }

  override async editText(
    target: FsTarget,
    edit: FsEditRequest,
    expected?: { version: FsVersion },
    signal?: AbortSignal,
    policy?: SandboxExecutionPolicy,
  ): Promise<FsEditOutcome> {
    const file = this.open(target, signal, 'write', policy)
    if (!file) return super.editText(target, edit, expected, signal)
    const found = await file.stat()
    if (!found || (expected && expected.version !== found.version)) {
      throw file.failure('file changed since it was read', 'FS_STALE_VERSION')
    }
    const raw = await file.wholeText({ keepMark: true })
    const mark = raw.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : ''
    const before = withLf(raw.slice(mark.length))
    const parts = edit.oldString ? before.split(withLf(edit.oldString)) : [before]
    if (parts.length === 1) throw file.failure('old_string was not found', 'FS_EDIT_NOT_FOUND')
    if (parts.length > 2 && !edit.replaceAll) {
      const why = `old_string matched ${parts.length - 1} times. Give more of the text around it, or set replace_all`
      throw file.failure(why, 'FS_AMBIGUOUS_EDIT')
    }
    const after = parts.join(withLf(edit.newString))
    const isCrlf = (raw.length - mark.length - before.length) * 2 >= before.split('\n').length
    const version = await file.write(mark + (isCrlf ? after.replaceAll('\n', '\r\n') : after), found.version)
    return { version, before, after }
  }

  /** Undefined if the caller is not confined. */
  private open(
    target: FsTarget,
    signal?: AbortSignal,
    wanted: 'read' | 'write' = 'read',
    policy?: SandboxExecutionPolicy,
  ) {
    const caller = callerOf(this.ctx)
    const box = callersBox(this.ctx, policy?.mode)
    if (!box && wanted === 'write' && (policy ?? caller).mode === 'read-only') {
      throw new FsError(`cannot write "${target.displayPath}": this agent is read-only`, 'FS_PERMISSION_DENIED')
    }
    const advice = caller.kind === 'root' && wanted === 'write' ? escalationHintMarker('operation') : undefined
    return box && new BoxFile(box, target, { wanted, advice, signal })
  }
}

const BYTE_ORDER_MARK = '\uFEFF'
const withLf = (text: string) => text.replaceAll('\r\n', '\n')
