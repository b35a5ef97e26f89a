import { z } from 'zod'
import { listUnder, oneLine } from './text.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    workflowSandbox: WorkflowSandbox
  }
}

/** The schema of {@link SandboxNote}. */
export const SandboxNoteShape = z.object({
  /**
   * - `read`, `write`, `host`: something was denied.
   * - `variable`: the project reads a variable that is set, and withheld.
   * - `git`: something that would have made git run a program was taken out of `.git`.
   * - `autorun`: a file was changed that other tools run by themselves.
   * - `installed`: checks can use packages that are in the agents' private home, and not on the user's machine.
   */
  kind: z.enum(['read', 'write', 'host', 'variable', 'git', 'autorun', 'installed']),
  /** The path, host or variable. */
  subject: z.string(),
  /** Whole sentences, with the flag that allows it if one does. */
  message: z.string(),
})

/** Something that the sandbox did, or saw, which bears on a run's result. */
export type SandboxNote = z.infer<typeof SandboxNoteShape>

/** Lines that give the sandbox's notes on a run. The output is bounded, and empty for none. */
export const listSandboxNotes = (notes: readonly Pick<SandboxNote, 'message'>[] = []): string[] =>
  listUnder('From the sandbox:', notes, ({ message }) => oneLine(message, 600))

/** How a worktree looks to the commands and file tools that work in it. They see nothing else of the checkout. */
export interface WorktreeView {
  /** The top of the worktree. */
  folder: string
  /** The top of the checkout that it is a copy of. */
  original: string
  /**
   * Present only if the sandbox has `overlays`. The worktree is then shown at the path of `original`, to which `folder`
   * is a link, and each of these folders of the checkout shows through it. Changes to one go to its `upper`.
   */
  overlays?: { path: string; upper: string; work: string }[]
  /** More that can be read. With `overlays`, a `path` that is a link is shown as the folder that it leads to. */
  readable: string[]
  /** Changes the variables that commands get. */
  env?(given: Readonly<Record<string, string>>): Record<string, string>
}

/** `ctx.workflowSandbox`, an optional service: Rondo's own sandbox. Without it, the host's governs. */
export interface WorkflowSandbox {
  /** Whether a worktree can be given the checkout's ignored folders without a copy. */
  readonly overlays: boolean
  /** Confines whatever works in a worktree to it. The returned function ends every process there. */
  show(view: WorktreeView): () => Promise<void>
  /**
   * Readies the checkout or worktree that holds `cwd` for a check: ends what commands have left running there,
   * background jobs included, and restores the tools' settings.
   */
  endProcesses(cwd: string): Promise<void>
  /** Tells of each new note from now on. A run does this for as long as it lasts. */
  watch(hear: (note: SandboxNote) => void): SandboxWatch
  /** What `commands` are seen to need and will not get. Watchers hear of it too. Never rejects. */
  foresee(cwd: string, commands: readonly string[]): Promise<SandboxNote[]>
  /**
   * Where the host finds a file that an agent in the checkout names by this absolute path.
   * @throws WorkflowError `INVALID_ARGUMENT`, with the flag that would allow it, if that agent may not read it.
   */
  locate(path: string): string
  /** Writes a new file in the temp folder, and gives the path at which agents can read it. */
  share(name: string, text: string): Promise<string>
  /** Wraps a command line that starts Node, so that it can read the system and do nothing else. */
  seal(argv: string[]): string[]
}

export interface SandboxWatch {
  /**
   * Gives every note since the watch began. The last watch to end also ends what commands left running. Never rejects.
   * @param files what the run changed on branches, from the top of the repository.
   */
  end(files?: readonly string[]): Promise<SandboxNote[]>
}
