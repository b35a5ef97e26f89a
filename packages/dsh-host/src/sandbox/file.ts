import { FsError, type FsErrorCode, type FsPathInfo, type FsTarget, FsVersion } from '@deepseek-ai/dsh-fs'
import type { Box } from '@rondo/sandbox'
import { describeThrown } from '@rondo/workflow'

const CHUNK_BYTES = 2 ** 20
const BINARY_SAMPLE_BYTES = 8192

const CODES: Partial<Record<string, FsErrorCode>> = {
  ENOENT: 'FS_NOT_FOUND',
  ENOTDIR: 'FS_NOT_DIRECTORY',
  EISDIR: 'FS_NOT_REGULAR_FILE',
  EACCES: 'FS_PERMISSION_DENIED',
  EROFS: 'FS_PERMISSION_DENIED',
  ESTALE: 'FS_STALE_VERSION',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'FS_NOT_TEXT',
}

export interface Purpose {
  wanted: 'read' | 'write'
  /** Follows the words of a denial. */
  advice?: string
  signal?: AbortSignal
}

/** One path in a box. Its methods reject with an `FsError`, which is the sandbox's denial if that is the cause. */
export class BoxFile {
  readonly #box: Box
  readonly #path: string
  readonly #shown: string
  readonly #purpose: Purpose

  constructor(box: Box, { targetKey, displayPath }: FsTarget, purpose: Purpose) {
    this.#box = box
    this.#path = targetKey
    this.#shown = displayPath
    this.#purpose = purpose
  }

  failure(why: string, code: FsErrorCode): FsError {
    return new FsError(`cannot ${this.#purpose.wanted} "${this.#shown}": ${why}`, code)
  }

  realPath(): Promise<string> {
    return this.#attempt(() => this.#box.file('resolve', { path: this.#path }))
  }

  async stat({ link = false } = {}): Promise<FsPathInfo | undefined> {
    const found = await this.#attempt(() => this.#box.file('stat', { path: this.#path, link }))
    // What is hidden looks missing.
    if (!found && this.#purpose.wanted === 'read') await this.#refuseIfDenied()
    return found && { ...found, version: FsVersion(found.version) }
  }

  list(): Promise<string[]> {
    return this.#attempt(() => this.#box.file('list', { path: this.#path }))
  }

  async *bytes(): AsyncIterable<Buffer> {
    for (let offset = 0, more = true; more; offset += CHUNK_BYTES) {
      const range = { path: this.#path, offset, length: CHUNK_BYTES }
      const chunk = Buffer.from(await this.#attempt(() => this.#box.file('read', range)), 'base64')
      more = chunk.length === CHUNK_BYTES
      yield chunk
    }
  }

  async wholeBytes(most: number): Promise<Buffer> {
    const chunks: Buffer[] = []
    for await (const chunk of this.bytes()) {
      if (chunks.length * CHUNK_BYTES + chunk.length > most)
        throw this.failure(`more than ${most} bytes`, 'FS_TOO_LARGE')
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  }

  async *text({ keepMark = false } = {}): AsyncIterable<string> {
    const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepMark })
    let sample = BINARY_SAMPLE_BYTES
    for await (const chunk of this.bytes()) {
      if (chunk.subarray(0, sample).includes(0)) throw this.failure('binary file', 'FS_NOT_TEXT')
      sample = 0
      yield await this.#attempt(() => decoder.decode(chunk, { stream: chunk.length === CHUNK_BYTES }))
    }
  }

  async wholeText(options?: { keepMark: boolean }): Promise<string> {
    let whole = ''
    for await (const text of this.text(options)) whole += text
    return whole
  }

  /** @param replaces the version that the file must have, or undefined if it must not exist. */
  async write(text: string, replaces: string | undefined): Promise<FsVersion> {
    return FsVersion(await this.#attempt(() => this.#box.file('write', { path: this.#path, text, replaces })))
  }

  async #attempt<T>(step: () => T | Promise<T>): Promise<T> {
    if (this.#purpose.signal?.aborted) throw this.failure('it was aborted', 'FS_ABORTED')
    try {
      return await step()
    } catch (error) {
      await this.#refuseIfDenied()
      throw this.failure(describeThrown(error), CODES[(error as NodeJS.ErrnoException).code ?? ''] ?? 'FS_IO_ERROR')
    }
  }

  async #refuseIfDenied(): Promise<void> {
    const { wanted, advice } = this.#purpose
    const denial = await this.#box.denial(this.#path, wanted)
    // Under dsh's own code for a denial, its tools would replace these words with advice that a child cannot follow.
    if (denial) throw new FsError([denial.message, advice].filter(Boolean).join('\n'), 'FS_PERMISSION_DENIED')
  }
}
