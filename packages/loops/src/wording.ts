import { listSome } from '@rondo/workflow'

/** The first few of `paths`, and how many more there are. */
export const listPaths = (paths: readonly string[], shown = 8): string => listSome(paths, shown)
