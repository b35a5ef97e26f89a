// What an agent and its user are told when a run that was interrupted comes to the agent again.

const RESUMED_NOTE =
  '[This run was interrupted, and has now been resumed. Go on with your task from where you were, and do not repeat ' +
  'what is done. Background processes have ended, and temporary files may be gone. Read a file again before you edit it.]'

/** Follows the conversation of an agent that goes on. */
export const resumedNote = (more?: string): string => (more ? `${RESUMED_NOTE}\n\n${more}` : RESUMED_NOTE)

/** For an agent that goes on after other people have changed `files`. */
export const changedFilesNote = (files: string, { isolated }: { isolated: boolean }): string =>
  isolated
    ? `Files have been changed in the main checkout while this run was stopped. Your working folder does not have those changes, and your work will be merged with them later: ${files}`
    : `Someone else has changed files while this run was stopped, and may have undone your edits. Read again those that you rely on: ${files}`

/** Follows the prompt of an agent that starts afresh among the files of an earlier attempt. */
export const INTERRUPTED_NOTE =
  '[An earlier attempt at this task was interrupted, and may have done part of it. Look at the present state ' +
  'before you change anything, and do not do the same thing twice.]'

export const describeResumed = (label: string): string => `"${label}" was interrupted earlier, and goes on from there.`

export const describeAfresh = (label: string, why: string): string =>
  `"${label}" was interrupted earlier and may have done part of its work. It starts afresh, because ${why}.`
